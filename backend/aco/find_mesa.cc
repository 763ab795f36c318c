#include "backend/aco/find_mesa.h"

#include <fmt/format.h>
#include <pwd.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <vector>

#include "base/errors.h"

namespace wavediff::backend::aco {
namespace {

using Path = std::filesystem::path;

constexpr std::string_view kRadv = "libvulkan_radeon.so";
constexpr std::string_view kShim = "libamdgpu_noop_drm_shim.so";
// Below a build folder, a prefix, or an unpacked package.
constexpr std::string_view kFolders[] = {
    "src/amd/vulkan",          "src/amd/drm-shim", "", "lib/x86_64-linux-gnu", "lib64", "lib",
    "usr/lib/x86_64-linux-gnu"};

// As tools/mesa has it. Bazel gives a test another HOME than the user's, so both are tried.
std::vector<Path> InCache(std::string_view name) {
  if (const char* folder = std::getenv("WAVEDIFF_MESA")) return {Path(folder) / name};
  const Path rest = Path("wavediff/mesa") / name;
  std::vector<Path> paths;
  if (const char* cache = std::getenv("XDG_CACHE_HOME")) paths.push_back(cache / rest);
  if (const char* home = std::getenv("HOME")) paths.push_back(home / (".cache" / rest));
  if (const passwd* user = getpwuid(getuid())) paths.push_back(user->pw_dir / (".cache" / rest));
  return paths;
}

std::vector<Path> UsualPlaces() {
  std::vector<Path> places = InCache("newest");
  // Where tools/install puts one.
  places.push_back(std::filesystem::canonical("/proc/self/exe").parent_path() /
                   "../lib/wavediff/mesa");
  places.emplace_back("/usr");
  return places;
}

bool Exists(const Path& path) {
  std::error_code error;
  return std::filesystem::exists(path, error);
}

std::string Below(const std::vector<Path>& roots, std::string_view name) {
  for (const Path& root : roots) {
    for (const std::string_view folder : kFolders) {
      if (Exists(root / folder / name)) return std::filesystem::canonical(root / folder / name);
    }
  }
  return {};
}

}  // namespace

std::string FindRadv(const std::string& path) {
  if (path.empty()) {
    std::string found = Below(UsualPlaces(), kRadv);
    if (!found.empty()) return found;
    throw base::BadInput(0,
                         "RADV is not installed; run 'tools/setup mesa', or name it with --radv");
  }
  if (!Exists(path)) throw base::BadInput(0, fmt::format("{}: there is no such RADV", path));
  if (!std::filesystem::is_directory(path)) return std::filesystem::canonical(path);
  std::string found = Below({path}, kRadv);
  if (!found.empty()) return found;
  throw base::BadInput(0, fmt::format("{}: this folder has no {}; is it a build of Mesa with "
                                      "-Dvulkan-drivers=amd?",
                                      path, kRadv));
}

std::string FindShim(const std::string& radv) {
  const Path folder = Path(radv).parent_path();
  std::string found = Below({folder, folder.parent_path() / "drm-shim"}, kShim);
  if (found.empty()) found = Below(UsualPlaces(), kShim);
  if (found.empty()) {
    throw base::BadInput(0, fmt::format("there is no {} to run {} on; build Mesa with "
                                        "-Dtools=drm-shim, or run 'tools/setup mesa'",
                                        kShim, radv));
  }
  if (found.find_first_of(": ") != std::string::npos)
    throw base::BadInput(0, found + ": the dynamic linker takes no space or colon in this path");
  return found;
}

std::string CachedMesa(std::string_view version) {
  const bool is_plain =
      !version.empty() && version.find_first_not_of("0123456789.") == version.npos;
  return is_plain ? Below(InCache(version), kRadv) : "";
}

}  // namespace wavediff::backend::aco
