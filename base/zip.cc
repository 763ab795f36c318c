#include "base/zip.h"

#include <fmt/format.h>
#include <zip.h>

#include <memory>

#include "base/errors.h"
#include "base/text.h"

namespace wavediff::base {
namespace {

constexpr size_t kMaxArchiveBytes = 1 << 30;

// The size that the archive states may be a lie.
std::string ReadEntry(zip_t* archive, zip_uint64_t index, std::string_view name) {
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(archive, index, 0),
                                                                zip_fclose);
  if (!file) throw BadInput(0, fmt::format("cannot read {}: {}", name, zip_strerror(archive)));
  std::string bytes;
  for (char chunk[1 << 14]; bytes.size() <= kMaxFileBytes;) {
    const zip_int64_t count = zip_fread(file.get(), chunk, sizeof(chunk));
    if (count < 0)
      throw BadInput(0, fmt::format("cannot read {}: {}", name, zip_file_strerror(file.get())));
    if (count == 0) return bytes;
    bytes.append(chunk, count);
  }
  throw BadInput(0, fmt::format("{} is larger than the limit of {} bytes", name, kMaxFileBytes));
}

}  // namespace

bool IsZipName(std::string_view path) { return Lowered(path).ends_with(".zip"); }

std::map<std::string, std::string> ReadZip(const std::string& path,
                                           const std::function<bool(std::string_view)>& wanted) {
  int code = 0;
  const std::unique_ptr<zip_t, decltype(&zip_discard)> archive(
      zip_open(path.c_str(), ZIP_RDONLY, &code), zip_discard);
  if (!archive) {
    zip_error_t error;
    zip_error_init_with_code(&error, code);
    const std::string cause = zip_error_strerror(&error);
    zip_error_fini(&error);
    throw BadInput(0, "cannot open it: " + cause);
  }
  std::map<std::string, std::string> files;
  size_t total = 0;
  for (zip_int64_t i = 0; i < zip_get_num_entries(archive.get(), 0); ++i) {
    const char* name = zip_get_name(archive.get(), i, 0);
    if (name == nullptr) throw BadInput(0, zip_strerror(archive.get()));
    if (!wanted(name)) continue;
    total += (files[name] = ReadEntry(archive.get(), i, name)).size();
    if (total > kMaxArchiveBytes)
      throw BadInput(0, fmt::format("it holds more than the limit of {} bytes", kMaxArchiveBytes));
  }
  return files;
}

}  // namespace wavediff::base
