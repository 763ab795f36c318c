// GLSL text, with any macros, to a syntax tree.
#pragma once

#include <optional>
#include <string_view>

#include "glsl/tree.h"
#include "shader/stage.h"

namespace wavediff::shader {

// As glsl::Parse. Text with macros goes through glslang's preprocessor, whose time only a worker's
// limits bound.
std::optional<glsl::Program> ParseGlsl(std::string_view source, Stage stage);

}  // namespace wavediff::shader
