// The expectations file: scripts that are known to fail, one to a line.
//
//   piglit/fs-exp2.shader_test  tahiti,bonaire  # why
//
// The first word is a shell pattern for the end of a script's path. Without chips, it holds on all.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wavediff::conform {

inline constexpr std::string_view kReferenceName = "reference";
inline constexpr std::string_view kDeviceName = "device";

class KnownFailures {
 public:
  KnownFailures() = default;
  // Takes any bytes. Throws BadInput.
  explicit KnownFailures(std::string_view bytes);

  bool Has(const std::string& path, std::string_view chip) const;

 private:
  struct Entry {
    std::string pattern;
    std::vector<std::string_view> chips;
  };
  std::vector<Entry> entries_;
};

}  // namespace wavediff::conform
