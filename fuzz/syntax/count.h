// The size of a shader, as campaigns and benchmarks report it.
#pragma once

#include <optional>
#include <string_view>

#include "shader/stage.h"

namespace wavediff::fuzz {

// The statements in all function bodies; a pair of braces is not one. Nothing if the text cannot
// be parsed.
std::optional<int> CountStatements(std::string_view source, shader::Stage stage);

}  // namespace wavediff::fuzz
