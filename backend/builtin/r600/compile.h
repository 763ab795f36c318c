// The builtin back end for rv770, redwood and cayman.
#pragma once

#include "backend/common/options.h"
#include "backend/ir/ir.h"
#include "isa/chip.h"
#include "isa/program.h"

namespace wavediff::backend::r600 {

// `source` is a whole shader that has been through ir::Clean with ir::kExpandedForR600. Throws
// base::Unsupported for what the chip lacks, and InternalError if a verifier objects.
isa::Program Compile(const ir::Function& source, const isa::Chip& chip, const Options& options);

}  // namespace wavediff::backend::r600
