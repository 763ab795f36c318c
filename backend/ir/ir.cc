#include "backend/ir/ir.h"

#include <algorithm>

namespace wavediff::backend::ir {

bool IsCommutative(Op op) {
  static constexpr OpSet kCommutative = {
      Op::kFAdd, Op::kFMul,     Op::kFMad,     Op::kFMin,   Op::kFMax,   Op::kIAdd,
      Op::kIMul, Op::kUMulHigh, Op::kSMulHigh, Op::kSMin,   Op::kSMax,   Op::kUMin,
      Op::kUMax, Op::kAnd,      Op::kOr,       Op::kXor,    Op::kFEq,    Op::kFNe,
      Op::kIEq,  Op::kINe,      Op::kBoolAnd,  Op::kBoolOr, Op::kBoolXor};
  return kCommutative.Has(op);
}

Op Negation(Op compare) {
  switch (compare) {
    case Op::kFEq: return Op::kFNe;
    case Op::kFNe: return Op::kFEq;
    case Op::kIEq: return Op::kINe;
    case Op::kINe: return Op::kIEq;
    case Op::kSLt: return Op::kSGe;
    case Op::kSGe: return Op::kSLt;
    case Op::kULt: return Op::kUGe;
    case Op::kUGe: return Op::kULt;
    default: return Op::kNone;
  }
}

uint32_t ReductionIdentity(Op combine) {
  switch (combine) {
    case Op::kIMul: return 1;
    case Op::kFMul: return 0x3f800000;
    case Op::kFMin: return 0x7f800000;
    case Op::kFMax: return 0xff800000;
    case Op::kSMin: return 0x7fffffff;
    case Op::kSMax: return 0x80000000;
    case Op::kUMin:
    case Op::kAnd: return 0xffffffff;
    default: return 0;
  }
}

std::vector<uint32_t> CountUses(const Function& function) {
  std::vector<uint32_t> uses(function.bound());
  for (Value value = 1; value < function.bound(); ++value) {
    for (const Value operand : function.operands(value)) ++uses[operand];
  }
  for (const Block& block : function.blocks) ++uses[block.condition];
  return uses;
}

std::vector<uint8_t> UsedWords(const Function& function) {
  std::vector<uint8_t> used(function.bound());
  for (Value value = 1; value < function.bound(); ++value) {
    if (function[value].op != Op::kExtract) continue;
    used[function.operand(value, 0)] |= 1 << function[value].component;
  }
  return used;
}

bool ContainsAny(const Function& function, const OpSet& ops) {
  return std::ranges::any_of(function.instructions,
                             [&](const Instruction& each) { return ops.Has(each.op); });
}

}  // namespace wavediff::backend::ir
