#pragma once

namespace wavediff::base {

inline constexpr const char* kVersion = "0.1.0";

}  // namespace wavediff::base
