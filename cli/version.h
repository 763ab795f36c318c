#pragma once

namespace wavediff::cli {

inline constexpr const char* kVersion = "0.1.0";

}  // namespace wavediff::cli
