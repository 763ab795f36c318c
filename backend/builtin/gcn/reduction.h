// What runs in whole-wave mode, with every lane on. In a reduction or a scan, those that were off
// hold the operation's identity.
#pragma once

#include "backend/builtin/gcn/emitter.h"
#include "backend/ir/ir.h"

namespace wavediff::backend::gcn {

// `operation` is a kReduce, kInclusiveScan or kExclusiveScan. A reduction of the whole wave gives
// an SGPR.
Operand EmitReduction(Function& function, Emitter& out, const ir::Instruction& operation,
                      Operand source);

// A ds_bpermute_b32 of `source` with its halves exchanged. The lane opposite a source may be off.
Operand EmitPermuteOfOtherHalf(Function& function, Emitter& out, Operand address, Operand source);

}  // namespace wavediff::backend::gcn
