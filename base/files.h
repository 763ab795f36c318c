// Finding, reading and writing files so that nothing is lost or left half written.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wavediff::base {

struct Scan {
  // Each path that is not a folder as it is, even a missing one, and in place of each folder the
  // wanted files below it, sorted. A folder that has none or cannot be read stays, for the caller
  // to refuse.
  std::vector<std::string> files;
  std::vector<std::string> passed_over;  // Unwanted files, and hidden files and folders.
};

// Links are followed, and each folder is read once.
Scan ExpandPaths(std::span<const std::string> paths,
                 const std::function<bool(std::string_view)>& wanted);

// The files directly in a folder, sorted, without hidden ones. Empty if there is no such folder.
std::vector<std::string> FilesIn(const std::string& folder);

bool IsFolder(const std::string& path);

// Under any two names. False if either is missing.
bool IsSameFile(const std::string& first, const std::string& second);

// With its parents. Throws std::system_error, whose text names the path.
void MakeFolder(const std::string& path);

std::optional<std::string> ReadBytes(const std::string& path);

// Throws std::system_error, as MakeFolder.
void WriteInPlace(const std::string& path, std::string_view bytes);

enum class Durability : bool { kProcessDeath, kPowerLoss };

// The file gets all of `bytes` or stays as it was. Throws std::system_error, as MakeFolder.
void WriteAtomically(const std::string& path, std::string_view bytes,
                     Durability durability = Durability::kProcessDeath);

// Removes what WriteAtomically left in a folder when its process was killed.
void RemoveUnfinishedFiles(const std::string& folder);

// A new folder that only its owner can read, which goes with this object.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();
  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

std::string_view BaseName(std::string_view path);

// Sixteen hexadecimal digits for the contents of these files, the same in every release.
std::string DigestOfFiles(std::span<const std::string> paths);

}  // namespace wavediff::base
