// Instruction selection: from one part in the IR to structured machine code.
#pragma once

#include <vector>

#include "backend/common/options.h"
#include "backend/gcn/launch.h"
#include "backend/gcn/mir.h"
#include "backend/gcn/uniformity.h"
#include "backend/ir/ir.h"

namespace wavediff::backend::gcn {

struct Target {
  const isa::Chip& chip;
  const Options& options;
  const LaunchLayout& launch;
  // For a prolog: the results that the main part needs in whole quads.
  std::vector<bool> results_in_quads;
};

Function SelectInstructions(const ir::Function& source, const Uniformity& uniformity,
                            const Target& target);

}  // namespace wavediff::backend::gcn
