// Finding, reading and writing files so that nothing is lost or left half written.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wavediff::harness {

// Each path that is not a folder as it is, even a missing one, and in place of each folder the
// files below it that `wanted` accepts, sorted. A folder with none stays, for the caller to refuse.
std::vector<std::string> ExpandPaths(std::span<const std::string> paths,
                                     const std::function<bool(std::string_view)>& wanted);

// The files directly in a folder, sorted, without hidden ones. Empty if there is no such folder.
std::vector<std::string> FilesIn(const std::string& folder);

bool IsFolder(const std::string& path);

// With its parents. Throws std::system_error, whose text names the path.
void MakeFolder(const std::string& path);

std::optional<std::string> ReadBytes(const std::string& path);

enum class Durability : bool { kProcessDeath, kPowerLoss };

// The file gets all of `bytes` or stays as it was. Throws std::system_error, as MakeFolder.
void WriteAtomically(const std::string& path, std::string_view bytes,
                     Durability durability = Durability::kProcessDeath);

// Removes what WriteAtomically left in a folder when its process was killed.
void RemoveUnfinishedFiles(const std::string& folder);

std::string_view BaseName(std::string_view path);

}  // namespace wavediff::harness
