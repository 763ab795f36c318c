// The builtin GCN back end: from the IR to machine code.
#pragma once

#include "backend/common/options.h"
#include "backend/ir/ir.h"
#include "isa/chip.h"
#include "isa/program.h"

namespace wavediff::backend::gcn {

// The shader has been through ir::Clean with ir::kExpandedForGcn. Throws InternalError, and
// base::Unsupported if it needs more shared or scratch memory than the chip has, or if a
// lane mask is no SGPR pair.
isa::Program Compile(const ir::Shader& shader, isa::Target target, const Options& options);

}  // namespace wavediff::backend::gcn
