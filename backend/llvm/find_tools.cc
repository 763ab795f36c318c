#include "backend/llvm/find_tools.h"

#include <fmt/format.h>
#include <unistd.h>

#include <charconv>
#include <cstdlib>
#include <filesystem>
#include <vector>

#include "base/errors.h"

namespace wavediff::backend::llvm {
namespace {

namespace fs = std::filesystem;

bool IsProgram(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
}

fs::path Resolved(const fs::path& path) {
  std::error_code ignored;
  return fs::canonical(path, ignored);
}

std::vector<fs::path> SearchPath() {
  std::vector<fs::path> folders;
  const char* variable = getenv("PATH");
  for (std::string_view rest = variable != nullptr ? variable : "/usr/bin"; !rest.empty();) {
    const size_t end = std::min(rest.find(':'), rest.size());
    if (end != 0) folders.emplace_back(rest.substr(0, end));
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  return folders;
}

int NumberAfter(std::string_view text, std::string_view prefix) {
  int number = 0;
  if (const size_t at = text.rfind(prefix); at != std::string_view::npos) {
    std::from_chars(text.data() + at + prefix.size(), text.data() + text.size(), number);
  }
  return number;
}

// From llc-19, or from where a plain llc leads, such as /usr/lib/llvm-14. Someone's own build says
// neither, and counts as the newest. -1 for a file that is no llc.
int VersionByName(const fs::path& path) {
  const std::string name = path.filename();
  if (name != "llc") {
    const int version = NumberAfter(name, "llc-");
    return name == fmt::format("llc-{}", version) ? version : -1;
  }
  const std::string target = Resolved(path);
  const int version = std::max(NumberAfter(target, "llvm-"), NumberAfter(target, "llc-"));
  return version != 0 ? version : INT32_MAX;
}

std::string FindNewest() {
  fs::path newest;
  int newest_version = -1;
  for (const fs::path& folder : SearchPath()) {
    std::error_code error;
    for (fs::directory_iterator each(folder, error), end; each != end; each.increment(error)) {
      const int version = VersionByName(each->path());
      if (version <= newest_version || !IsProgram(each->path())) continue;
      newest = each->path();
      newest_version = version;
    }
  }
  if (newest.empty()) throw base::BadInput(0, "there is no llc on PATH; name one with --llc");
  return newest;
}

std::string OnPath(const std::string& name) {
  for (const fs::path& folder : SearchPath()) {
    if (IsProgram(folder / name)) return folder / name;
  }
  return "";
}

}  // namespace

std::string FindLlc(const std::string& name) {
  return name.empty() ? FindNewest() : FindProgram(name);
}

// Only digits of the stored text reach the name.
std::string FindLlcOfVersion(std::string_view version) {
  return OnPath(fmt::format("llc-{}", version.substr(0, version.find_first_not_of("0123456789"))));
}

std::string FindProgram(const std::string& name) {
  if (name.find('/') == std::string::npos) {
    if (std::string path = OnPath(name); !path.empty()) return path;
  }
  std::error_code ignored;
  if (IsProgram(name)) return fs::absolute(name, ignored);
  throw base::BadInput(0, fmt::format("cannot run {}: {}", name,
                                      fs::exists(name, ignored) ? "it is not an executable file"
                                                                : "there is no such program"));
}

std::string FindBeside(const std::string& llc, const std::string& tool) {
  for (fs::path path : {fs::path(llc), Resolved(llc)}) {
    const std::string name = path.filename();
    if (VersionByName(path) < 0) continue;
    path.replace_filename(tool + name.substr(3));
    if (IsProgram(path)) return path;
  }
  return "";
}

base::ProgramResult RunTool(const std::string& path, std::vector<std::string> arguments,
                            std::string_view input, double seconds) {
  // Naming the frames of a backtrace takes longer than a whole batch, and nobody reads them.
  return base::RunProgram(
      {path, std::move(arguments), {"LLVM_DISABLE_SYMBOLIZATION=1"}, input, seconds});
}

}  // namespace wavediff::backend::llvm
