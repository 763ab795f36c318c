// GLSL text to a typed tree.
#pragma once

#include <optional>
#include <string_view>

#include "glsl/tree.h"

namespace wavediff::glsl {

// No parsed tree is deeper than this, in statements or in expressions, so walks may recurse.
inline constexpr int kMaxTreeDepth = 400;

// Nothing if the text, which has no macros, is not a shader in the language that wavediff takes.
// Any bytes are safe. Some invalid shaders parse too.
std::optional<Program> Parse(std::string_view source);

}  // namespace wavediff::glsl
