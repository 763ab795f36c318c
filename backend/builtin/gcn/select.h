// Instruction selection: from one part in the IR to structured machine code.
#pragma once

#include <vector>

#include "backend/builtin/gcn/launch.h"
#include "backend/builtin/gcn/mir.h"
#include "backend/builtin/gcn/uniformity.h"
#include "backend/common/options.h"
#include "backend/ir/ir.h"

namespace wavediff::backend::gcn {

struct Target {
  const isa::Chip& chip;
  int wave_size;
  const Options& options;
  const LaunchLayout& launch;
  // For a prolog: the results that the main part needs in whole quads.
  std::vector<bool> results_in_quads;
};

Function SelectInstructions(const ir::Function& source, const Uniformity& uniformity,
                            const Target& target);

}  // namespace wavediff::backend::gcn
