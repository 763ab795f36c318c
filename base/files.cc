#include "base/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>
#include <xxhash.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>
#include <system_error>

namespace wavediff::base {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kUnfinished = ".unfinished-";

bool IsHidden(const fs::path& path) { return path.filename().native().starts_with('.'); }

// The errno of the first step that failed, or 0.
int WriteFile(const std::string& path, std::string_view bytes, bool sync) {
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (file < 0) return errno;
  int error = 0;
  while (!bytes.empty() && error == 0) {
    const ssize_t count = write(file, bytes.data(), bytes.size());
    if (count >= 0) bytes.remove_prefix(count);
    if (count < 0 && errno != EINTR) error = errno;
  }
  if (error == 0 && sync && fsync(file) != 0) error = errno;
  if (close(file) != 0 && error == 0) error = errno;
  return error;
}

void Require(int error, const std::string& path) {
  if (error != 0)
    throw std::system_error(error, std::generic_category(),
                            fmt::format("{}: cannot write it", path));
}

void ScanFolder(const fs::path& folder, const std::function<bool(std::string_view)>& wanted,
                std::set<fs::path>& seen, Scan& scan) {
  std::error_code error;
  if (!seen.insert(fs::canonical(folder, error)).second) return;
  std::set<fs::path> entries;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    entries.insert(entry->path());
  }
  if (error) scan.files.push_back(folder);
  for (const fs::path& path : entries) {
    if (!IsHidden(path) && IsFolder(path)) {
      ScanFolder(path, wanted, seen, scan);
    } else {
      (!IsHidden(path) && wanted(path.native()) ? scan.files : scan.passed_over).push_back(path);
    }
  }
}

}  // namespace

Scan ExpandPaths(std::span<const std::string> paths,
                 const std::function<bool(std::string_view)>& wanted) {
  Scan scan;
  std::vector<std::string>& files = scan.files;
  for (const std::string& path : paths) {
    const auto first = std::ssize(files);
    std::set<fs::path> seen;
    if (IsFolder(path)) ScanFolder(path, wanted, seen, scan);
    std::sort(files.begin() + first, files.end());
    if (std::ssize(files) == first) files.push_back(path);
  }
  return scan;
}

std::vector<std::string> FilesIn(const std::string& folder) {
  std::vector<std::string> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    if (!IsHidden(entry->path()) && !IsFolder(entry->path())) files.push_back(entry->path());
  }
  std::ranges::sort(files);
  return files;
}

bool IsFolder(const std::string& path) {
  std::error_code error;
  return fs::is_directory(path, error);
}

bool IsSameFile(const std::string& first, const std::string& second) {
  std::error_code error;
  return fs::equivalent(first, second, error);
}

void MakeFolder(const std::string& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) throw std::system_error(error, fmt::format("{}: cannot make the folder", path));
}

std::optional<std::string> ReadBytes(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file || IsFolder(path)) return std::nullopt;
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return std::move(bytes).str();
}

void WriteInPlace(const std::string& path, std::string_view bytes) {
  Require(WriteFile(path, bytes, false), path);
}

void WriteAtomically(const std::string& path, std::string_view bytes, Durability durability) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  // A pipe or a device, such as /dev/stdout, must be written to, not replaced.
  if (fs::exists(status) && !fs::is_regular_file(status)) return WriteInPlace(path, bytes);
  fs::path target = fs::exists(status) ? fs::canonical(path, ignored) : fs::path();
  if (target.empty()) target = path;
  const fs::path temporary = target.parent_path() / fmt::format("{}{}", kUnfinished, getpid());
  int error = WriteFile(temporary, bytes, durability == Durability::kPowerLoss);
  if (error == 0 && rename(temporary.c_str(), target.c_str()) != 0) error = errno;
  if (error != 0) unlink(temporary.c_str());
  Require(error, path);
}

void RemoveUnfinishedFiles(const std::string& folder) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    if (BaseName(entry->path().native()).starts_with(kUnfinished)) unlink(entry->path().c_str());
  }
}

TemporaryFolder::TemporaryFolder() : path_(fs::temp_directory_path() / "wavediff-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr)
    throw std::system_error(errno, std::generic_category(), "cannot make " + path_);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string_view BaseName(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string DigestOfFiles(std::span<const std::string> paths) {
  std::string block(size_t{1} << 20, '\0');
  XXH64_hash_t digest = 0;
  for (const std::string& path : paths) {
    for (std::ifstream file(path, std::ios::binary); file;) {
      file.read(block.data(), std::ssize(block));
      digest = XXH3_64bits_withSeed(block.data(), file.gcount(), digest);
    }
  }
  return fmt::format("{:016x}", digest);
}

}  // namespace wavediff::base
