// SPIR-V's core operations on values, a word at a time.
#include <algorithm>
#include <limits>

#include "backend/ir/lowering.h"

namespace wavediff::backend::ir {
namespace {

using Spv = spv::Op;

// An operation that the IR has too, perhaps with its two operands the other way round.
struct Direct {
  Op op = Op::kNone;
  bool swapped = false;
};

Direct DirectForm(Spv op) {
  switch (op) {
    case Spv::OpFAdd: return {Op::kFAdd};
    case Spv::OpFMul:
    case Spv::OpVectorTimesScalar:
    case Spv::OpMatrixTimesScalar: return {Op::kFMul};
    case Spv::OpFDiv: return {Op::kFDiv};
    case Spv::OpFNegate: return {Op::kFNeg};
    case Spv::OpIAdd: return {Op::kIAdd};
    case Spv::OpISub: return {Op::kISub};
    case Spv::OpIMul: return {Op::kIMul};
    case Spv::OpUDiv: return {Op::kUDiv};
    case Spv::OpUMod: return {Op::kURem};
    case Spv::OpSDiv: return {Op::kSDiv};
    case Spv::OpSRem: return {Op::kSRem};
    case Spv::OpBitwiseAnd: return {Op::kAnd};
    case Spv::OpBitwiseOr: return {Op::kOr};
    case Spv::OpBitwiseXor: return {Op::kXor};
    case Spv::OpNot: return {Op::kNot};
    case Spv::OpShiftLeftLogical: return {Op::kShl};
    case Spv::OpShiftRightLogical: return {Op::kUShr};
    case Spv::OpShiftRightArithmetic: return {Op::kSShr};
    case Spv::OpBitCount: return {Op::kBitCount};
    case Spv::OpBitReverse: return {Op::kBitReverse};
    case Spv::OpFUnordEqual:
    case Spv::OpFOrdEqual: return {Op::kFEq};
    case Spv::OpFOrdNotEqual:
    case Spv::OpFUnordNotEqual: return {Op::kFNe};
    case Spv::OpFUnordLessThan:
    case Spv::OpFOrdLessThan: return {Op::kFLt};
    case Spv::OpFUnordGreaterThan:
    case Spv::OpFOrdGreaterThan: return {Op::kFLt, true};
    case Spv::OpFUnordGreaterThanEqual:
    case Spv::OpFOrdGreaterThanEqual: return {Op::kFGe};
    case Spv::OpFUnordLessThanEqual:
    case Spv::OpFOrdLessThanEqual: return {Op::kFGe, true};
    case Spv::OpIEqual: return {Op::kIEq};
    case Spv::OpINotEqual: return {Op::kINe};
    case Spv::OpSLessThan: return {Op::kSLt};
    case Spv::OpSGreaterThan: return {Op::kSLt, true};
    case Spv::OpSGreaterThanEqual: return {Op::kSGe};
    case Spv::OpSLessThanEqual: return {Op::kSGe, true};
    case Spv::OpULessThan: return {Op::kULt};
    case Spv::OpUGreaterThan: return {Op::kULt, true};
    case Spv::OpUGreaterThanEqual: return {Op::kUGe};
    case Spv::OpULessThanEqual: return {Op::kUGe, true};
    case Spv::OpLogicalAnd: return {Op::kBoolAnd};
    case Spv::OpLogicalOr: return {Op::kBoolOr};
    case Spv::OpLogicalNotEqual: return {Op::kBoolXor};
    case Spv::OpLogicalNot: return {Op::kBoolNot};
    default: return {};
  }
}

Op ConversionOf(Spv op) {
  switch (op) {
    case Spv::OpConvertFToS: return Op::kFToS;
    case Spv::OpConvertFToU: return Op::kFToU;
    case Spv::OpConvertSToF: return Op::kSToF;
    case Spv::OpConvertUToF: return Op::kUToF;
    case Spv::OpFConvert: return Op::kFResize;
    case Spv::OpSConvert: return Op::kSResize;
    case Spv::OpUConvert:
    case Spv::OpConvertPtrToU:
    case Spv::OpConvertUToPtr: return Op::kUResize;
    default: return Op::kNone;
  }
}

// The result has the sign of the divisor.
Value SignedModulo(Builder& b, Value x, Value y) {
  const Value remainder = b(Op::kSRem, x, y);
  const Value signs_differ = b(Op::kSLt, b(Op::kXor, remainder, y), b.Word(0));
  const Value adjust = b(Op::kBoolAnd, signs_differ, b(Op::kINe, remainder, b.Word(0)));
  return b(Op::kSelect, adjust, b(Op::kIAdd, remainder, y), remainder);
}

// SPIR-V allows a field of 32 bits, which the IR would take for one of none.
Value UnlessWholeWord(Builder& b, Value width, Value whole, Value field) {
  return b(Op::kSelect, b(Op::kIEq, width, b.Word(32)), whole, field);
}

Value InsertField(Builder& b, Value base, Value insert, Value offset, Value width) {
  const Value ones = b(Op::kISub, b(Op::kShl, b.Word(1), width), b.Word(1));
  const Value mask = b(Op::kShl, ones, offset);
  const Value field = b(Op::kAnd, b(Op::kShl, insert, offset), mask);
  return UnlessWholeWord(b, width, insert, b(Op::kOr, field, b(Op::kAnd, base, b(Op::kNot, mask))));
}

// One scalar of the result, from the same scalar of each operand.
Value Componentwise(SizedBuilder& b, Spv op, const std::array<Value, 4>& operands) {
  const auto [x, y, z, w] = operands;
  switch (op) {
    case Spv::OpFSub: return Subtract(b, x, y);
    case Spv::OpFMod: return Subtract(b, x, b(Op::kFMul, y, b(Op::kFloor, b(Op::kFDiv, x, y))));
    case Spv::OpFRem: return Subtract(b, x, b(Op::kFMul, y, b(Op::kTrunc, b(Op::kFDiv, x, y))));
    case Spv::OpQuantizeToF16: return b(Op::kHalfToF, b(Op::kFToHalf, x));
    case Spv::OpSNegate: return b(Op::kISub, b.Word(0), x);
    case Spv::OpSMod: return SignedModulo(b, x, y);
    case Spv::OpLogicalEqual: return b(Op::kBoolNot, b(Op::kBoolXor, x, y));
    case Spv::OpIsNan: return b(Op::kFNe, x, x);
    case Spv::OpIsInf:
      return b(Op::kFEq, b(Op::kFAbs, x), b.Float(std::numeric_limits<float>::infinity()));
    case Spv::OpBitFieldUExtract: return UnlessWholeWord(b, z, x, b(Op::kUBitField, x, y, z));
    case Spv::OpBitFieldSExtract: return UnlessWholeWord(b, z, x, b(Op::kSBitField, x, y, z));
    case Spv::OpBitFieldInsert: return InsertField(b, x, y, z, w);
    default: break;
  }
  const Direct direct = DirectForm(op);
  if (direct.swapped) return b(direct.op, y, x);
  return b.Emit({.op = direct.op}, std::span(operands).first(Info(direct.op).operands.size()));
}

bool IsComponentwise(Spv op) {
  switch (op) {
    case Spv::OpFSub:
    case Spv::OpFMod:
    case Spv::OpFRem:
    case Spv::OpQuantizeToF16:
    case Spv::OpSNegate:
    case Spv::OpSMod:
    case Spv::OpLogicalEqual:
    case Spv::OpIsNan:
    case Spv::OpIsInf:
    case Spv::OpBitFieldUExtract:
    case Spv::OpBitFieldSExtract:
    case Spv::OpBitFieldInsert: return true;
    default: return DirectForm(op).op != Op::kNone;
  }
}

void LowerComponentwise(Lowering& l, const Spirv& instruction) {
  std::array<Words, 4> sources;
  const size_t count = instruction.operands.size();
  for (size_t k = 0; k < count; ++k) sources[k] = l.Scalars(instruction.operands[k]);
  l.DefineScalars(instruction, [&](uint32_t i) {
    std::array<Value, 4> operands = {};
    for (size_t k = 0; k < count; ++k) operands[k] = sources[k][sources[k].size() == 1 ? 0 : i];
    return Componentwise(l.b, instruction.op, operands);
  });
}

// The low words, then the high words or the carries.
void LowerExtended(Lowering& l, const Spirv& instruction) {
  Builder& b = l.b;
  const Words x = l.Scalars(instruction.operands[0]);
  const Words y = l.Scalars(instruction.operands[1]);
  const std::span<Value> result = l.Allocate(2 * x.size());
  const auto below = [&](Value p, Value q) {
    return b(Op::kSelect, b(Op::kULt, p, q), b.Word(1), b.Word(0));
  };
  for (size_t i = 0; i < x.size(); ++i) {
    Value& high = result[x.size() + i];
    if (instruction.op == Spv::OpIAddCarry) {
      result[i] = b(Op::kIAdd, x[i], y[i]);
      high = below(result[i], x[i]);
    } else if (instruction.op == Spv::OpISubBorrow) {
      result[i] = b(Op::kISub, x[i], y[i]);
      high = below(x[i], y[i]);
    } else {
      result[i] = b(Op::kIMul, x[i], y[i]);
      high = b(instruction.op == Spv::OpUMulExtended ? Op::kUMulHigh : Op::kSMulHigh, x[i], y[i]);
    }
  }
  l.Alias(instruction.result, l.Flatten(result, instruction.type));
}

// A dot product that does not fit is undefined if an accumulator follows, so only that sum
// saturates.
void LowerIntegerDot(Lowering& l, const Spirv& dot) {
  SizedBuilder& b = l.b;
  const uint32_t bits = l.module.type(dot.type).bits;
  const bool is_signed = dot.op != Spv::OpUDot && dot.op != Spv::OpUDotAccSat;
  const auto factor = [&](size_t operand, size_t i, bool has_sign) {
    const Words parts = l.Scalars(dot.operands[operand]);
    const Value part = parts.size() > 1 ? parts[i] : b.Make({8, Repack(l, parts, 32, 8)[i]});
    return b.Convert(has_sign ? Op::kSResize : Op::kUResize, part, bits);
  };
  const size_t count = l.module.type_of(dot.operands[0]).scalars();
  Value sum = b.Word(0);
  for (size_t i = 0; i < (count > 1 ? count : 4); ++i) {
    const Value x = factor(0, i, is_signed);
    const Value y = factor(1, i, dot.op == Spv::OpSDot || dot.op == Spv::OpSDotAccSat);
    sum = b(Op::kIAdd, b(Op::kIMul, x, y), sum);
  }
  if (dot.op >= Spv::OpSDotAccSat) {
    const Value start = l.Scalar(dot.operands[2]);
    const Value total = b(Op::kIAdd, start, sum);
    const Value ones = b.Resize(b.Word(~0U), bits, false);
    const Value limit =
        b(Op::kXor, b(Op::kSShr, sum, b.Word(bits - 1)), b(Op::kUShr, ones, b.Word(1)));
    const Value wraps =
        is_signed ? b(Op::kBoolXor, b(Op::kSLt, total, start), b(Op::kSLt, sum, b.Word(0)))
                  : b(Op::kULt, total, start);
    sum = b(Op::kSelect, wraps, is_signed ? limit : ones, total);
  }
  l.DefineScalars(dot, [&](uint32_t) { return sum; });
}

// Column-major matrices; x has `inner` columns and y has `inner` rows.
void LowerProduct(Lowering& l, const Spirv& instruction, size_t inner) {
  const Words x = l.Scalars(instruction.operands[0]);
  const Words y = l.Scalars(instruction.operands[1]);
  const size_t rows = x.size() / inner;
  l.DefineScalars(instruction, [&](uint32_t i) {
    std::array<Value, 4> row = {};
    for (size_t k = 0; k < inner; ++k) row[k] = x[k * rows + i % rows];
    return Dot(l.b, std::span(row).first(inner), y.subspan(i / rows * inner, inner));
  });
}

uint32_t FirstWord(const shader::Module& module, Id composite, std::span<const uint32_t> indices) {
  const shader::Type* type = &module.type_of(composite);
  uint32_t word = 0;
  for (const uint32_t index : indices) {
    if (type->kind == shader::TypeKind::kStruct) {
      word += type->members[index].first_word;
      type = &module.type(type->members[index].type);
    } else {
      const uint32_t last = type->count - 1;
      type = &module.type(type->element);
      word += std::min(index, last) * type->words;
    }
  }
  return word;
}

bool LowerRearrangement(Lowering& l, const Spirv& instruction) {
  Builder& b = l.b;
  const std::span<const uint32_t> operands = instruction.operands;
  switch (instruction.op) {
    case Spv::OpUndef: l.Alias(instruction.result, l.Zeros(instruction.type)); return true;
    case Spv::OpBitcast:
      l.Alias(instruction.result, Repack(l, l.Get(operands[0]), l.module.type_of(operands[0]).bits,
                                         l.module.type(instruction.type).bits));
      return true;
    case Spv::OpSelect: {
      const Words conditions = l.Get(operands[0]);
      const Words x = l.Get(operands[1]);
      const Words y = l.Get(operands[2]);
      if (l.module.type(instruction.type).kind >= shader::TypeKind::kPointer)
        ThrowUnsupported(instruction, "a choice between pointers");
      l.DefineEach(instruction, [&](uint32_t i) {
        return b(Op::kSelect, conditions[i * conditions.size() / x.size()], x[i], y[i]);
      });
      return true;
    }
    case Spv::OpCompositeConstruct: {
      auto out = l.Define(instruction).begin();
      for (const Id part : operands) out = std::ranges::copy(l.Get(part), out).out;
      return true;
    }
    case Spv::OpCompositeExtract:
      l.Alias(instruction.result,
              l.Get(operands[0])
                  .subspan(FirstWord(l.module, operands[0], operands.subspan(1)),
                           l.module.type(instruction.type).words));
      return true;
    case Spv::OpCompositeInsert: {
      const auto out = l.Define(instruction).begin();
      std::ranges::copy(l.Get(operands[1]), out);
      std::ranges::copy(l.Get(operands[0]),
                        out + FirstWord(l.module, operands[1], operands.subspan(2)));
      return true;
    }
    case Spv::OpVectorShuffle: {
      const Words x = l.Scalars(operands[0]);
      const Words y = l.Scalars(operands[1]);
      l.DefineScalars(instruction, [&](uint32_t i) {
        const size_t from = operands[i + 2];
        return from < x.size() ? x[from] : y[std::min(from - x.size(), y.size() - 1)];
      });
      return true;
    }
    case Spv::OpVectorExtractDynamic: {
      const Words x = l.Scalars(operands[0]);
      const Pointer element{.index = l.Index(operands[1]),
                            .stride = 1,
                            .last_index = static_cast<uint32_t>(x.size() - 1)};
      l.DefineScalars(instruction, [&](uint32_t) {
        return SelectWord(b, element, 0, [&](uint32_t i) { return x[i]; });
      });
      return true;
    }
    case Spv::OpVectorInsertDynamic:
      l.DefineScalars(instruction, [&](uint32_t i) {
        const Value chosen = b(Op::kIEq, l.Index(operands[2]), b.Word(i));
        return b(Op::kSelect, chosen, l.Scalar(operands[1]), l.Scalars(operands[0])[i]);
      });
      return true;
    case Spv::OpTranspose: {
      const Words x = l.Scalars(operands[0]);
      const uint32_t columns = l.module.type_of(operands[0]).count;
      const uint32_t rows = x.size() / columns;
      l.DefineScalars(instruction, [&](uint32_t i) { return x[i % columns * rows + i / columns]; });
      return true;
    }
    default: return false;
  }
}

}  // namespace

Value Subtract(Builder& b, Value x, Value y) { return b(Op::kFAdd, x, b(Op::kFNeg, y)); }

Value Dot(Builder& b, Words x, Words y) {
  if (x.size() == 1) return b(Op::kFMul, x[0], y[0]);
  std::array<Value, 8> pairs = {};
  for (size_t i = 0; i < x.size(); ++i) {
    pairs[2 * i] = x[i];
    pairs[2 * i + 1] = y[i];
  }
  return b.Emit({.op = Op::kDot}, std::span(pairs).first(2 * x.size()));
}

Words Repack(Lowering& l, Words words, uint32_t from_bits, uint32_t to_bits) {
  Builder& b = l.b;
  const uint32_t from = std::min(from_bits, 32U);
  const uint32_t to = std::min(to_bits, 32U);
  if (from == to) return words;
  const std::span<Value> result = l.Allocate(words.size() * from / to);
  for (uint32_t i = 0; i < result.size(); ++i) {
    const Words parts = words.subspan(i * to / from);
    result[i] = to > from ? parts[0]
                          : b(Op::kAnd, b(Op::kUShr, parts[0], b.Word(i * to % from)),
                              b.Word((1U << to) - 1));
    for (uint32_t k = 1; k < to / from; ++k)
      result[i] = b(Op::kOr, result[i], b(Op::kShl, parts[k], b.Word(k * from)));
  }
  return result;
}

bool LowerArithmetic(Lowering& l, const Spirv& instruction) {
  if (const Op conversion = ConversionOf(instruction.op); conversion != Op::kNone) {
    const Words x = l.Scalars(instruction.operands[0]);
    const uint32_t bits = l.module.type(instruction.type).bits;
    l.DefineScalars(instruction, [&](uint32_t i) { return l.b.Convert(conversion, x[i], bits); });
    return true;
  }
  if (instruction.op >= Spv::OpSDot && instruction.op <= Spv::OpSUDotAccSat) {
    LowerIntegerDot(l, instruction);
    return true;
  }
  if (IsComponentwise(instruction.op)) {
    LowerComponentwise(l, instruction);
    return true;
  }
  switch (instruction.op) {
    case Spv::OpIAddCarry:
    case Spv::OpISubBorrow:
    case Spv::OpUMulExtended:
    case Spv::OpSMulExtended: LowerExtended(l, instruction); return true;
    case Spv::OpDot:
    case Spv::OpVectorTimesMatrix:
    case Spv::OpMatrixTimesVector:
    case Spv::OpMatrixTimesMatrix:
      LowerProduct(l, instruction, l.module.type_of(instruction.operands[0]).count);
      return true;
    case Spv::OpOuterProduct: LowerProduct(l, instruction, 1); return true;
    case Spv::OpAny:
    case Spv::OpAll: {
      const Words x = l.Get(instruction.operands[0]);
      Value result = x[0];
      for (const Value next : x.subspan(1)) {
        result = l.b(instruction.op == Spv::OpAny ? Op::kBoolOr : Op::kBoolAnd, result, next);
      }
      l.Define(instruction)[0] = result;
      return true;
    }
    default: return LowerRearrangement(l, instruction);
  }
}

}  // namespace wavediff::backend::ir
