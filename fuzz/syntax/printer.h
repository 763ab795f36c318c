// The tree as compact, readable GLSL.
#pragma once

#include <string>

#include "fuzz/syntax/tree.h"

namespace wavediff::fuzz {

// It enables just the extensions that the text needs, and renames a variable whose name is taken.
std::string Print(const Program& program);

}  // namespace wavediff::fuzz
