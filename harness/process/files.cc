#include "harness/process/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

namespace wavediff::harness {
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

}  // namespace

std::vector<std::string> ExpandPaths(std::span<const std::string> paths,
                                     const std::function<bool(std::string_view)>& wanted) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    const auto first = static_cast<ptrdiff_t>(files.size());
    std::error_code error;
    for (fs::recursive_directory_iterator entry(path, fs::directory_options::skip_permission_denied,
                                                error);
         !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
      if (IsHidden(entry->path())) {
        entry.disable_recursion_pending();
      } else if (!IsFolder(entry->path()) && wanted(entry->path().native())) {
        files.push_back(entry->path());
      }
    }
    std::sort(files.begin() + first, files.end());
    if (files.begin() + first == files.end()) files.push_back(path);
  }
  return files;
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

void MakeFolder(const std::string& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) throw std::system_error(error, fmt::format("{}: cannot make the folder", path));
}

std::optional<std::string> ReadBytes(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file || IsFolder(path)) return std::nullopt;
  return std::string(std::istreambuf_iterator<char>(file), {});
}

void WriteAtomically(const std::string& path, std::string_view bytes, Durability durability) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  int error = 0;
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    // A pipe or a device, such as /dev/stdout, must be written to, not replaced.
    error = WriteFile(path, bytes, false);
  } else {
    fs::path target = fs::exists(status) ? fs::canonical(path, ignored) : fs::path();
    if (target.empty()) target = path;
    const fs::path temporary = target.parent_path() / fmt::format("{}{}", kUnfinished, getpid());
    error = WriteFile(temporary, bytes, durability == Durability::kPowerLoss);
    if (error == 0 && rename(temporary.c_str(), target.c_str()) != 0) error = errno;
    if (error != 0) unlink(temporary.c_str());
  }
  if (error != 0) {
    throw std::system_error(error, std::generic_category(),
                            fmt::format("{}: cannot write it", path));
  }
}

void RemoveUnfinishedFiles(const std::string& folder) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    if (BaseName(entry->path().native()).starts_with(kUnfinished)) unlink(entry->path().c_str());
  }
}

std::string_view BaseName(std::string_view path) { return path.substr(path.rfind('/') + 1); }

}  // namespace wavediff::harness
