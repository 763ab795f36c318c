// Arithmetic. Fast-math flags stop short of any that would let LLVM reassociate, or make poison.
#include <fmt/format.h>

#include "backend/common/options.h"
#include "backend/llvm/emit/function_emitter.h"

namespace wavediff::backend::llvm {
namespace {

using ir::Op;

constexpr uint32_t kFloatOne = 0x3f800000;
constexpr int kFirstWithGenericLdexp = 17;

// For the operations that are one intrinsic on the same operands, without the type in its name.
std::string_view IntrinsicFor(Op op, bool generic) {
  switch (op) {
    case Op::kFAbs: return "fabs";
    case Op::kFMin: return "minnum";
    case Op::kFMax: return "maxnum";
    case Op::kFloor: return "floor";
    case Op::kCeil: return "ceil";
    case Op::kTrunc: return "trunc";
    case Op::kRoundEven: return "rint";
    case Op::kFract: return "amdgcn.fract";
    case Op::kRcp: return "amdgcn.rcp";
    case Op::kSqrt: return generic ? "sqrt" : "amdgcn.sqrt";
    case Op::kRsq: return "amdgcn.rsq";
    case Op::kExp2: return "exp2";
    case Op::kLog2: return "log2";
    case Op::kSin: return "sin";
    case Op::kCos: return "cos";
    case Op::kFrexpMantissa: return "amdgcn.frexp.mant";
    case Op::kFrexpExponent: return "amdgcn.frexp.exp.i32";
    case Op::kSMin: return "smin";
    case Op::kSMax: return "smax";
    case Op::kUMin: return "umin";
    case Op::kUMax: return "umax";
    case Op::kUBitField: return "amdgcn.ubfe";
    case Op::kSBitField: return "amdgcn.sbfe";
    case Op::kBitCount: return "ctpop";
    case Op::kBitReverse: return "bitreverse";
    default: return "";
  }
}

// The instruction, or a comparison's predicate.
std::string_view KeywordFor(Op op) {
  switch (op) {
    case Op::kFAdd: return "fadd";
    case Op::kFMul: return "fmul";
    case Op::kIAdd: return "add";
    case Op::kISub: return "sub";
    case Op::kIMul: return "mul";
    case Op::kUDiv: return "udiv";
    case Op::kURem: return "urem";
    case Op::kSDiv: return "sdiv";
    case Op::kSRem: return "srem";
    case Op::kBoolAnd:
    case Op::kAnd: return "and";
    case Op::kBoolOr:
    case Op::kOr: return "or";
    case Op::kBoolXor:
    case Op::kXor: return "xor";
    case Op::kShl: return "shl";
    case Op::kUShr: return "lshr";
    case Op::kSShr: return "ashr";
    case Op::kFEq: return "oeq";
    case Op::kFNe: return "une";
    case Op::kFLt: return "olt";
    case Op::kFGe: return "oge";
    case Op::kIEq: return "eq";
    case Op::kINe: return "ne";
    case Op::kSLt: return "slt";
    case Op::kSGe: return "sge";
    case Op::kULt: return "ult";
    case Op::kUGe: return "uge";
    default: throw InternalError(fmt::format("no LLVM form of {}", Info(op).name));
  }
}

}  // namespace

std::string FunctionEmitter::FloatOp(std::string_view op) const {
  if (f_[value_].precise) return std::string(op);
  return fmt::format("{}{}{}", op, spelling_.no_signed_zeros ? " nsz" : "",
                     spelling_.contract ? " contract" : "");
}

Term FunctionEmitter::Intrinsic(std::string_view type, std::string_view stem,
                                const std::vector<Term>& operands) {
  return w_.Call(type, fmt::format("{}.{}", stem, Mangled(operands[0].type)), operands);
}

// For an operation that is one instruction or intrinsic at every width.
Term FunctionEmitter::Direct(Op op, std::string_view type, const std::vector<Term>& operands) {
  if (const std::string_view stem = IntrinsicFor(op, true); !stem.empty())
    return Intrinsic(type, stem, operands);
  if (op == Op::kFNeg) return w_.Emit(type, "fneg " + operands[0].Typed());
  if (op == Op::kFMad) return Intrinsic(type, spelling_.generic_math ? "fmuladd" : "fma", operands);
  if (Info(op).result == 'b') return w_.Compare(KeywordFor(op), operands[0], operands[1]);
  return Arithmetic(op, operands[0], operands[1]);
}

Term FunctionEmitter::Arithmetic(Op op, const Term& x, const Term& y) {
  const std::string_view intrinsic = IntrinsicFor(op, spelling_.generic_math);
  if (!intrinsic.empty()) return Intrinsic(x.type, intrinsic, {x, y});
  if (IsFloat(x.type)) return w_.Binary(FloatOp(KeywordFor(op)), x, y);
  return w_.Binary(KeywordFor(op), x, y);
}

Term FunctionEmitter::Ldexp(const Term& x, const Term& exponent) {
  if (context_.dialect.version < kFirstWithGenericLdexp)
    return Intrinsic(x.type, "amdgcn.ldexp", {x, exponent});
  return w_.Call(x.type, fmt::format("ldexp.{}.i32", Mangled(x.type)), {x, exponent});
}

Term FunctionEmitter::EmitFloat() {
  const Op op = f_[value_].op;
  const Term x = Operand(0);
  switch (op) {
    case Op::kFMad: return Direct(op, kFloat, {x, Operand(1), Operand(2)});
    case Op::kFDiv: {
      const Term y = Operand(1);
      if (spelling_.division == Division::kReciprocal) {
        return Arithmetic(Op::kFMul, x, w_.Call(kFloat, "amdgcn.rcp.f32", {y}));
      }
      const bool approximate = spelling_.division == Division::kApproximate;
      return w_.Emit(kFloat, fmt::format("fdiv float {}, {}{}", x.name, y.name,
                                         approximate ? ", !fpmath !1" : ""));
    }
    case Op::kDot: {
      Term sum = Arithmetic(Op::kFMul, x, Operand(1));
      for (size_t i = 2; i < f_[value_].operand_count; i += 2) {
        const Term factor = Operand(i);
        sum = Arithmetic(Op::kFAdd, sum, Arithmetic(Op::kFMul, factor, Operand(i + 1)));
      }
      return sum;
    }
    case Op::kFNeg: return Direct(op, kFloat, {x});
    case Op::kFSaturate:
      return Arithmetic(Op::kFMin, Arithmetic(Op::kFMax, x, FloatBits(0)), FloatBits(kFloatOne));
    case Op::kLdexp: return Ldexp(x, Operand(1));
    case Op::kSToF: return w_.Cast("sitofp", x, kFloat);
    case Op::kUToF: return w_.Cast("uitofp", x, kFloat);
    case Op::kHalfToF: return w_.Cast("fpext", w_.As(w_.Cast("trunc", x, "i16"), "half"), kFloat);
    default: return Arithmetic(op, x, Operand(1));
  }
}

// Dividing by 0, or the lowest integer by -1, is undefined behaviour to LLVM.
Term FunctionEmitter::EmitDivision() {
  const Op op = f_[value_].op;
  const Term x = Operand(0);
  Term y = Operand(1);
  const std::optional<uint32_t> known = f_.constant(f_.operand(value_, 1));
  if (!known || *known == 0 || *known == ~0U) {
    Term unsafe = w_.Compare("eq", y, Int(0));
    if (op == Op::kSDiv || op == Op::kSRem) {
      const Term lowest = w_.Compare("eq", x, Int(0x80000000));
      unsafe = w_.Binary("or", unsafe, w_.Binary("and", lowest, w_.Compare("eq", y, Int(~0U))));
    }
    y = w_.Select(unsafe, Int(1), y);
  }
  const bool is_opaque = op == Op::kSDiv || op == Op::kSRem ? spelling_.opaque_signed_divisors
                                                            : spelling_.opaque_unsigned_divisors;
  return Arithmetic(op, x, is_opaque ? w_.Opaque(y, 'v') : y);
}

Term FunctionEmitter::EmitInteger() {
  const Op op = f_[value_].op;
  if (op >= Op::kUDiv && op <= Op::kSRem) return EmitDivision();
  const Term x = Operand(0);
  if (op == Op::kOr && spelling_.opaque_ors) {
    const Term first = w_.Opaque(x, 'v');
    return Arithmetic(op, first, w_.Opaque(Operand(1), 'v'));
  }
  switch (op) {
    case Op::kFToS: return w_.Freeze(w_.Cast("fptosi", x, kI32));
    case Op::kFToU: return w_.Freeze(w_.Cast("fptoui", x, kI32));
    case Op::kFToHalf: return w_.Cast("zext", w_.As(w_.Cast("fptrunc", x, "half"), "i16"), kI32);
    case Op::kUMulHigh:
    case Op::kSMulHigh: {
      const std::string_view extend = op == Op::kUMulHigh ? "zext" : "sext";
      const Term wide = w_.Cast(extend, x, kI64);
      const Term product = w_.Binary("mul", wide, w_.Cast(extend, Operand(1), kI64));
      return w_.Cast("trunc", w_.Binary("lshr", product, Int(32)), kI32);
    }
    case Op::kNot: return w_.Binary("xor", x, Int(~0U));
    case Op::kShl:
    case Op::kUShr:
    case Op::kSShr: {
      const std::optional<uint32_t> count = f_.constant(f_.operand(value_, 1));
      return Arithmetic(op, x, count ? Int(*count % 32) : w_.Binary("and", Operand(1), Int(31)));
    }
    case Op::kTrailingZeros:
    case Op::kLeadingZeros: {
      const Term count =
          w_.Call(kI32, op == Op::kLeadingZeros ? "ctlz.i32" : "cttz.i32", {x, Flag(true)});
      return w_.Select(w_.Compare("eq", x, Int(0)), Int(~0U), count);
    }
    default: return Arithmetic(op, x, Operand(1));
  }
}

Term FunctionEmitter::EmitBool() {
  const Op op = f_[value_].op;
  const Term x = Operand(0);
  if (op == Op::kBoolNot) return w_.Binary("xor", x, Flag(true));
  return x.type == kI1 ? Arithmetic(op, x, Operand(1)) : w_.Compare(KeywordFor(op), x, Operand(1));
}

Term FunctionEmitter::EmitAlu() {
  const Op op = f_[value_].op;
  const char result = Info(op).result;
  if (op == Op::kSelect) {
    const Term taken = Operand(1, TypeOf(value_));
    return w_.Select(Operand(0), taken, Operand(2, TypeOf(value_)));
  }
  const std::string_view intrinsic = IntrinsicFor(op, spelling_.generic_math);
  if (intrinsic.empty() && op != Op::kCube) {
    return result == 'f' ? EmitFloat() : result == 'i' ? EmitInteger() : EmitBool();
  }
  std::vector<Term> operands(f_[value_].operand_count);
  for (size_t i = 0; i < operands.size(); ++i) operands[i] = Operand(i);
  if (op == Op::kUBitField && spelling_.opaque_bit_fields)
    operands[2] = w_.Opaque(operands[2], 'v');
  if (op != Op::kCube) return Intrinsic(result == 'f' ? kFloat : kI32, intrinsic, operands);
  words_ = {w_.Call(kFloat, "amdgcn.cubesc", operands), w_.Call(kFloat, "amdgcn.cubetc", operands),
            w_.Call(kFloat, "amdgcn.cubema", operands), w_.Call(kFloat, "amdgcn.cubeid", operands)};
  return {};
}

}  // namespace wavediff::backend::llvm
