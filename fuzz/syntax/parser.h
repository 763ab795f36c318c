// GLSL text to a typed tree.
#pragma once

#include <optional>
#include <string_view>

#include "fuzz/syntax/tree.h"
#include "shader/stage.h"

namespace wavediff::fuzz {

// No parsed tree is deeper than this, in statements or in expressions, so walks may recurse.
inline constexpr int kMaxTreeDepth = 400;

// Nothing if the text is not a shader in the language that wavediff takes. Any bytes are safe, but
// text with macros goes through glslang's preprocessor, whose time only a worker's limits bound.
// Some invalid shaders parse too.
std::optional<Program> Parse(std::string_view source, shader::Stage stage);

}  // namespace wavediff::fuzz
