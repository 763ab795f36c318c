#pragma once

#include <string>
#include <string_view>

namespace wavediff::conform {

// The GLSL with a 2D texture in place of each cube, which Amber lacks, sampled at x and y of the
// direction. A text with no cube stays as it is.
std::string FlattenCubes(std::string_view text);

}  // namespace wavediff::conform
