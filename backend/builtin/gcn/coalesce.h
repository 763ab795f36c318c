// Gives the two sides of a copy one register where their lives allow it. A small register may
// become a part of a larger one, which is how a result lands straight in a tuple.
#pragma once

#include <cstdint>
#include <vector>

#include "backend/builtin/gcn/liveness.h"
#include "backend/builtin/gcn/mir.h"

namespace wavediff::backend::gcn {

// Returns, for each slot, the slot that stands for it. Only those that stand for themselves keep
// segments, which now cover all that they stand for.
std::vector<uint32_t> Coalesce(const Function& function, Liveness& liveness);

}  // namespace wavediff::backend::gcn
