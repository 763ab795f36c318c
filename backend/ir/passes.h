// What makes, improves, checks and prints the IR.
#pragma once

#include <optional>
#include <string>

#include "backend/common/faults.h"
#include "backend/common/passes.h"
#include "backend/ir/ir.h"
#include "shader/interface.h"

namespace wavediff::shader {
class Module;
}

namespace wavediff::backend::ir {

struct LowerOptions {
  uint32_t wave_size = 0;
  shader::PipelineState state;
  bool parts = false;  // Ignored for a compute shader.
  // Else only arithmetic on doubles, and their conversions from and to words, is left as kSized.
  bool keeps_sizes = false;
  Faults faults = {};
  bool operator==(const LowerOptions&) const = default;
};

// SPIR-V to IR, with no folding but that of addresses. Throws base::Unsupported.
Shader Lower(const shader::Module& module, const LowerOptions& options);

// Clean can rewrite these in terms of others: kDot, kFDiv, kFMad, kUDiv, kURem, kSDiv, kSRem,
// kSMulHigh, kLdexp, kFrexpMantissa, kFrexpExponent, kFToHalf, kHalfToF, kUBitField, kSBitField,
// kBitCount, kBitReverse, kTrailingZeros, kLeadingZeros, and kShuffle (as a loop of kReadLane).
// A back end that lacks more than these two sets calls Clean again, if ContainsAny says so.
inline constexpr OpSet kExpandedForGcn = {Op::kDot,  Op::kFDiv, Op::kUDiv,
                                          Op::kURem, Op::kSDiv, Op::kSRem};
inline constexpr OpSet kExpandedForR600 = {Op::kFDiv,          Op::kUDiv,         Op::kURem,
                                           Op::kSDiv,          Op::kSRem,         Op::kLdexp,
                                           Op::kFrexpMantissa, Op::kFrexpExponent};

// Expands, folds constants and branches, simplifies, merges equal values, turns tiny ifs into
// selects and removes dead code. Floats are never reassociated. Afterwards every value is used, and
// a constant operand of a commutative operation is the second.
Function Clean(const Function& function, const OpSet& expand, Faults faults,
               SkippedPasses skipped = {});

// Nothing unless the function gathers integers, and the chip would fetch the wrong texels for it.
std::optional<Function> ShiftIntegerGathers(const Function& function, const isa::Chip& chip);

// Drops what no side effect needs, trims loads, and renumbers the values in program order.
void RemoveDeadCode(Function& function);

// Throws InternalError if the function breaks a rule of ir.h or opcodes.h.
void Verify(const Function& function);

std::string Print(const Function& function);

}  // namespace wavediff::backend::ir
