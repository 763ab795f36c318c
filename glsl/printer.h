// The tree as compact, readable GLSL.
#pragma once

#include <string>

#include "glsl/tree.h"

namespace wavediff::glsl {

// It enables just the extensions that the text needs, and renames a variable whose name is taken.
std::string Print(const Program& program);

}  // namespace wavediff::glsl
