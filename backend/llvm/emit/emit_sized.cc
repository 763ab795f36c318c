// Scalars of 8, 16 and 64 bits, which LLVM gets in their own types.
#include <algorithm>
#include <array>

#include "backend/llvm/emit/function_emitter.h"

namespace wavediff::backend::llvm {
namespace {

using ir::Op;
using ir::Value;

constexpr ir::OpSet kPairable = {Op::kFAdd, Op::kFMul, Op::kFMad, Op::kFNeg, Op::kFAbs,
                                 Op::kFMin, Op::kFMax, Op::kIAdd, Op::kISub, Op::kIMul,
                                 Op::kSMin, Op::kSMax, Op::kUMin, Op::kUMax, Op::kAnd,
                                 Op::kOr,   Op::kXor,  Op::kShl,  Op::kUShr, Op::kSShr};

Term Constant(std::string_view type, int64_t value) { return {type, std::to_string(value)}; }

}  // namespace

Term FunctionEmitter::Joined(Value low, Value high, uint32_t bits, bool is_float) {
  const std::string_view type = ScalarType(bits, is_float);
  const auto source = [&](Value word, uint32_t place) {
    const bool is_part = f_[word].op == Op::kExtract && f_[word].component == place;
    return is_part ? f_.operand(word, 0) : ir::kNoValue;
  };
  const auto known = scalars_.find(source(low, 0));
  if (known != scalars_.end() && (bits < 64 || source(high, 1) == known->first) &&
      known->second.type == ScalarType(bits, IsFloat(known->second.type))) {
    return w_.As(known->second, type);
  }
  if (bits == 32) return Get(low, type);
  if (bits < 32) return w_.As(w_.Cast("trunc", Get(low, kI32), ScalarType(bits, false)), type);
  return w_.As(w_.Vector(std::array{Get(low, kI32), Get(high, kI32)}), type);
}

void FunctionEmitter::Split(const Term& scalar, uint32_t bits) {
  scalars_[value_] = scalar;
  if (bits == 64) return DefineWords(w_.As(scalar, VectorType(kI32, 2)), 0, 2);
  words_[0] = bits == 32 ? scalar : w_.Cast("zext", w_.As(scalar, ScalarType(bits, false)), kI32);
}

std::vector<Term> FunctionEmitter::SizedOperands(Value value) {
  const ir::Instruction& sized = f_[value];
  const std::span<const Value> words = f_.operands(value);
  const size_t step = sized.bits == 64 ? 2 : 1;
  const bool has_count = IsShift(sized.combine) || sized.combine == Op::kLdexp;
  std::vector<Term> operands;
  for (size_t i = 0; i < (has_count ? 1 : words.size()); i += step)
    operands.push_back(
        Joined(words[i], words[i + step - 1], sized.bits, OperandKind(sized.combine, 0) == 'f'));
  if (sized.combine == Op::kLdexp) operands.push_back(Get(words.back(), kI32));
  if (!IsShift(sized.combine)) return operands;
  const Term count = w_.Binary("and", Get(words.back(), kI32), Int(sized.bits - 1));
  operands.push_back(w_.Cast(sized.bits == 64 ? "zext" : "trunc", count, operands[0].type));
  return operands;
}

// The same operation on the next component of a vector, which follows this one's word.
Value FunctionEmitter::PartnerOf(Value value) const {
  const ir::Instruction& first = f_[value];
  const Value next = value + 2;
  if (!spelling_.packed_pairs || first.bits != 16 || !kPairable.Has(first.combine) ||
      next >= f_.bound())
    return ir::kNoValue;
  const ir::Instruction& second = f_[next];
  const bool is_like = second.op == first.op && second.combine == first.combine &&
                       second.bits == 16 && second.block == first.block &&
                       second.precise == first.precise;
  const bool is_ready = std::ranges::all_of(f_.operands(next), [&](Value x) { return x < value; });
  return is_like && is_ready ? next : ir::kNoValue;
}

Term FunctionEmitter::Convert(Op op, const Term& x, std::string_view type) {
  const bool grows = f_[value_].literal > f_[value_].bits;
  switch (op) {
    case Op::kFToS: return w_.Freeze(w_.Cast("fptosi", x, type));
    case Op::kFToU: return w_.Freeze(w_.Cast("fptoui", x, type));
    case Op::kSToF: return w_.Cast("sitofp", x, type);
    case Op::kUToF: return w_.Cast("uitofp", x, type);
    case Op::kFResize: return w_.Cast(grows ? "fpext" : "fptrunc", x, type);
    default: return w_.Cast(!grows ? "trunc" : op == Op::kSResize ? "sext" : "zext", x, type);
  }
}

Term FunctionEmitter::SizedDivision(Op op, const Term& x, const Term& y) {
  Term unsafe = w_.Compare("eq", y, Constant(y.type, 0));
  if (op == Op::kSDiv || op == Op::kSRem) {
    const Term lowest = w_.Compare("eq", x, Constant(x.type, INT64_MIN >> (64 - f_[value_].bits)));
    unsafe = w_.Binary("or", unsafe,
                       w_.Binary("and", lowest, w_.Compare("eq", y, Constant(y.type, -1))));
  }
  return Arithmetic(op, x, w_.Select(unsafe, Constant(y.type, 1), y));
}

Term FunctionEmitter::SizedResult(const std::vector<Term>& operands) {
  const ir::Instruction& sized = f_[value_];
  const Op op = sized.combine;
  const Term& x = operands[0];
  const std::string_view type = ScalarType(sized.literal, Info(op).result == 'f');
  if (op >= Op::kFResize || (op >= Op::kFToS && op <= Op::kUToF)) return Convert(op, x, type);
  if (op >= Op::kUDiv && op <= Op::kSRem) return SizedDivision(op, x, operands[1]);
  switch (op) {
    case Op::kNot: return w_.Binary("xor", x, Constant(type, -1));
    case Op::kFDiv: return w_.Binary("fdiv", x, operands[1]);
    case Op::kRsq: return w_.Binary("fdiv", {type, "1.0"}, Direct(Op::kSqrt, type, operands));
    case Op::kFract: return w_.Binary("fsub", x, Direct(Op::kFloor, type, operands));
    case Op::kUMulHigh:
    case Op::kSMulHigh: {
      const std::string_view extend = op == Op::kUMulHigh ? "zext" : "sext";
      const Term wide = w_.Cast(extend, x, sized.bits == 64 ? "i128" : kI32);
      const Term product = w_.Binary("mul", wide, w_.Cast(extend, operands[1], wide.type));
      return w_.Cast("trunc", w_.Binary("lshr", product, Int(sized.bits)), type);
    }
    case Op::kLdexp:
    case Op::kFrexpMantissa:
    case Op::kFrexpExponent: {
      // Some chips have none of these for halves.
      std::vector<Term> wide = operands;
      if (x.type == kHalf) wide[0] = w_.Cast("fpext", x, kFloat);
      if (op == Op::kFrexpExponent) return Direct(op, kI32, wide);
      const Term result =
          op == Op::kLdexp ? Ldexp(wide[0], wide[1]) : Direct(op, wide[0].type, wide);
      return x.type == kHalf ? w_.Cast("fptrunc", result, kHalf) : result;
    }
    default: return Direct(op, x.type, operands);
  }
}

Term FunctionEmitter::EmitSized() {
  const ir::Instruction& sized = f_[value_];
  if (const auto made = scalars_.find(value_); made != scalars_.end()) {
    Split(made->second, sized.literal);
    return {};
  }
  std::vector<Term> operands = SizedOperands(value_);
  if (sized.op == Op::kSizedTest) return SizedResult(operands);
  const Value partner = PartnerOf(value_);
  if (partner != ir::kNoValue) {
    const std::vector<Term> others = SizedOperands(partner);
    for (size_t i = 0; i < operands.size(); ++i)
      operands[i] = w_.Vector(std::array{operands[i], others[i]});
  }
  const Term result = SizedResult(operands);
  if (partner != ir::kNoValue) scalars_[partner] = w_.Element(result, 1);
  Split(w_.Element(result, 0), sized.literal);
  return {};
}

}  // namespace wavediff::backend::llvm
