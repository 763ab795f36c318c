// Reductions and scans, which run in whole-wave mode: every lane is on, and those that were off
// hold the operation's identity.
#pragma once

#include "backend/builtin/gcn/emitter.h"
#include "backend/ir/ir.h"

namespace wavediff::backend::gcn {

// `operation` is a kReduce, kInclusiveScan or kExclusiveScan. A reduction of the whole wave gives
// an SGPR.
Operand EmitReduction(Function& function, Emitter& out, const ir::Instruction& operation,
                      Operand source);

}  // namespace wavediff::backend::gcn
