// The rewrites of single instructions that Clean is made of.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "backend/ir/builder.h"

namespace wavediff::backend::ir {

// The result of an ALU operation on constants, unless it has none that every chip would agree on.
std::optional<uint32_t> FoldConstants(Op op, std::span<const uint32_t> operands);

// A cheaper value that equals op(operands), or kNoValue. A constant operand of a commutative
// operation must be the second.
Value Simplify(Builder& b, Op op, std::span<const Value> operands);

// op(operands) in terms of other operations. passes.h lists those that have an expansion.
Value Expand(Builder& b, Op op, std::span<const Value> operands);

// Moves values that only one arm of an `if` uses into that arm. RemoveDeadCode must follow.
void SinkIntoBranches(Function& function, bool ignore_derivatives);

}  // namespace wavediff::backend::ir
