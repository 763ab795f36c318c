// What an outside compiler's code shows of the decisions that made it, in place of its coverage.
#pragma once

#include <cstdint>
#include <vector>

#include "isa/program.h"

namespace wavediff::check {

using CodeFeature = uint16_t;

// Sorted hashes of: each opcode in each mode of exec, which shows spills and copies in whole quad
// mode; what lies on both sides of each change of exec; and each kind of wait, with what follows
// it. R600's code has none.
std::vector<CodeFeature> CodeFeaturesOf(const isa::Program& program);

}  // namespace wavediff::check
