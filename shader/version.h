#pragma once

namespace wavediff::shader {

inline constexpr const char* kVersion = "0.1.0";

}  // namespace wavediff::shader
