// Arithmetic as LLVM instructions. Where the IR allows any result, none of these gives poison or
// undefined behaviour.
#include "backend/llvm/emit/r600/writer.h"

namespace wavediff::backend::llvm::r600 {
namespace {

using ir::Op;

// For the operations that are one instruction: its text, with the operands as {0}, {1} and {2}.
std::string_view PatternOf(Op op) {
  switch (op) {
    case Op::kFAdd: return "fadd float {0}, {1}";
    case Op::kFMul: return "fmul float {0}, {1}";
    case Op::kFDiv: return "fdiv float {0}, {1}";
    case Op::kRcp: return "fdiv float 1.0, {0}";
    case Op::kFNeg: return "fneg float {0}";
    case Op::kFAbs: return "call float @llvm.fabs.f32(float {0})";
    case Op::kFMin: return "call float @llvm.minnum.f32(float {0}, float {1})";
    case Op::kFMax: return "call float @llvm.maxnum.f32(float {0}, float {1})";
    case Op::kFloor: return "call float @llvm.floor.f32(float {0})";
    case Op::kCeil: return "call float @llvm.ceil.f32(float {0})";
    case Op::kTrunc: return "call float @llvm.trunc.f32(float {0})";
    case Op::kRoundEven: return "call float @llvm.rint.f32(float {0})";
    case Op::kSqrt: return "call float @llvm.sqrt.f32(float {0})";
    case Op::kRsq: return "call float @llvm.r600.recipsqrt.ieee.f32(float {0})";
    case Op::kExp2: return "call float @llvm.exp2.f32(float {0})";
    case Op::kLog2: return "call float @llvm.log2.f32(float {0})";
    case Op::kSin: return "call float @llvm.sin.f32(float {0})";
    case Op::kCos: return "call float @llvm.cos.f32(float {0})";
    case Op::kSToF: return "sitofp i32 {0} to float";
    case Op::kUToF: return "uitofp i32 {0} to float";
    case Op::kIAdd: return "add i32 {0}, {1}";
    case Op::kISub: return "sub i32 {0}, {1}";
    case Op::kIMul: return "mul i32 {0}, {1}";
    case Op::kSMin: return "call i32 @llvm.smin.i32(i32 {0}, i32 {1})";
    case Op::kSMax: return "call i32 @llvm.smax.i32(i32 {0}, i32 {1})";
    case Op::kUMin: return "call i32 @llvm.umin.i32(i32 {0}, i32 {1})";
    case Op::kUMax: return "call i32 @llvm.umax.i32(i32 {0}, i32 {1})";
    case Op::kAnd: return "and i32 {0}, {1}";
    case Op::kOr: return "or i32 {0}, {1}";
    case Op::kXor: return "xor i32 {0}, {1}";
    case Op::kNot: return "xor i32 {0}, -1";
    case Op::kBitCount: return "call i32 @llvm.ctpop.i32(i32 {0})";
    case Op::kBitReverse: return "call i32 @llvm.bitreverse.i32(i32 {0})";
    case Op::kFEq: return "fcmp oeq float {0}, {1}";
    case Op::kFNe: return "fcmp une float {0}, {1}";
    case Op::kFLt: return "fcmp olt float {0}, {1}";
    case Op::kFGe: return "fcmp oge float {0}, {1}";
    case Op::kIEq: return "icmp eq i32 {0}, {1}";
    case Op::kINe: return "icmp ne i32 {0}, {1}";
    case Op::kSLt: return "icmp slt i32 {0}, {1}";
    case Op::kSGe: return "icmp sge i32 {0}, {1}";
    case Op::kULt: return "icmp ult i32 {0}, {1}";
    case Op::kUGe: return "icmp uge i32 {0}, {1}";
    case Op::kBoolAnd: return "and i1 {0}, {1}";
    case Op::kBoolOr: return "or i1 {0}, {1}";
    case Op::kBoolXor: return "xor i1 {0}, {1}";
    case Op::kBoolNot: return "xor i1 {0}, true";
    default: return {};
  }
}

Kind KindOfLetter(char letter) {
  return letter == 'f' ? Kind::kFloat : letter == 'b' ? Kind::kBool : Kind::kInt;
}

class Arithmetic {
 public:
  Arithmetic(Writer& writer, ir::Value value) : w_(writer), value_(value) {
    const std::span<const ir::Value> operands = w_.function.operands(value);
    for (size_t i = 0; i < operands.size(); ++i) {
      in_[i] = w_.As(KindOfLetter(ir::OperandKind(op(), i)), operands[i]);
    }
  }

  void Write() {
    if (op() == Op::kCube) return Cube();
    const std::string_view pattern = PatternOf(op());
    w_.Define(value_,
              {KindOfLetter(ir::Info(op()).result),
               pattern.empty() ? Sequence() : w_.Let(fmt::runtime(pattern), in_[0], in_[1])});
  }

 private:
  Op op() const { return w_.function[value_].op; }

  std::string Sequence() {
    const std::string& a = in_[0];
    switch (op()) {
      case Op::kFMad: return MultiplyAdd(a, in_[1], in_[2]);
      case Op::kDot: return Dot();
      case Op::kFSaturate:
        return w_.Let("call float @llvm.minnum.f32(float {}, float 1.0)",
                      w_.Let("call float @llvm.maxnum.f32(float {}, float 0.0)", a));
      case Op::kFract:
        return w_.Let("fsub float {}, {}", a, w_.Let("call float @llvm.floor.f32(float {})", a));
      case Op::kFToS: return w_.Let("freeze i32 {}", w_.Let("fptosi float {} to i32", a));
      case Op::kFToU: return w_.Let("freeze i32 {}", w_.Let("fptoui float {} to i32", a));
      case Op::kFToHalf:
        return w_.Let("zext i16 {} to i32",
                      w_.Let("bitcast half {} to i16", w_.Let("fptrunc float {} to half", a)));
      case Op::kHalfToF:
        return w_.Let("fpext half {} to float",
                      w_.Let("bitcast i16 {} to half", w_.Let("trunc i32 {} to i16", a)));
      case Op::kUMulHigh: return MultiplyHigh("zext");
      case Op::kSMulHigh: return MultiplyHigh("sext");
      case Op::kUDiv: return Divide("udiv");
      case Op::kURem: return Divide("urem");
      case Op::kSDiv: return Divide("sdiv");
      case Op::kSRem: return Divide("srem");
      case Op::kShl: return Shift("shl", a, in_[1]);
      case Op::kUShr: return Shift("lshr", a, in_[1]);
      case Op::kSShr: return Shift("ashr", a, in_[1]);
      case Op::kUBitField: return UnsignedField();
      case Op::kSBitField: return SignedField();
      case Op::kTrailingZeros: return IfZero(a, "-1", TrailingZeros());
      case Op::kLeadingZeros:
        return IfZero(a, "-1", w_.Let("call i32 @llvm.ctlz.i32(i32 {}, i1 true)", a));
      default: w_.Unsupported(value_, ir::Info(op()).name);
    }
  }

  std::string MultiplyAdd(const std::string& a, const std::string& b, const std::string& c) {
    if (w_.spelling.fused_intrinsic && !w_.function[value_].precise) {
      return w_.Let("call float @llvm.fmuladd.f32(float {}, float {}, float {})", a, b, c);
    }
    return w_.Let("fadd float {}, {}", w_.Let("fmul float {}, {}", a, b), c);
  }

  std::string Dot() {
    const uint32_t pairs = w_.function[value_].operand_count / 2;
    if (!w_.spelling.dot_intrinsic) {
      std::string sum = w_.Let("fmul float {}, {}", in_[0], in_[1]);
      for (uint32_t i = 1; i < pairs; ++i) sum = MultiplyAdd(in_[2 * i], in_[2 * i + 1], sum);
      return sum;
    }
    std::array<std::string, 2> vectors;
    for (uint32_t side = 0; side < 2; ++side) {
      std::array<std::string, 4> elements;
      for (uint32_t i = 0; i < 4; ++i) elements[i] = i < pairs ? in_[2 * i + side] : "0.0";
      vectors[side] = w_.Vector(elements);
    }
    return w_.Let("call float @llvm.r600.dot4(<4 x float> {}, <4 x float> {})", vectors[0],
                  vectors[1]);
  }

  // The chip gives tc before sc.
  void Cube() {
    const std::string result = w_.Let("call <4 x float> @llvm.r600.cube(<4 x float> {})",
                                      w_.Vector(std::span(in_).first(3)));
    for (int word = 0; word < 4; ++word) {
      w_.Define(value_, w_.Element(result, word < 2 ? 1 - word : word), word);
    }
  }

  std::string MultiplyHigh(std::string_view extend) {
    const std::string a = w_.Let("{} i32 {} to i64", extend, in_[0]);
    const std::string b = w_.Let("{} i32 {} to i64", extend, in_[1]);
    return w_.Let("trunc i64 {} to i32", w_.Let("lshr i64 {}, 32", w_.Let("mul i64 {}, {}", a, b)));
  }

  std::string IfZero(const std::string& tested, const std::string& then,
                     const std::string& otherwise) {
    return w_.Let("select i1 {}, i32 {}, i32 {}", w_.Let("icmp eq i32 {}, 0", tested), then,
                  otherwise);
  }

  // A division by zero, and one that overflows, divides by one instead.
  std::string Divide(std::string_view instruction) {
    std::string divisor = IfZero(in_[1], "1", in_[1]);
    if (op() == Op::kSDiv || op() == Op::kSRem) {
      const std::string not_lowest = w_.Let("xor i32 {}, -2147483648", in_[0]);
      const std::string not_minus_one = w_.Let("xor i32 {}, -1", in_[1]);
      divisor = IfZero(w_.Let("or i32 {}, {}", not_lowest, not_minus_one), "1", divisor);
    }
    return w_.Let("{} i32 {}, {}", instruction, in_[0], divisor);
  }

  std::string Shift(std::string_view instruction, const std::string& word,
                    const std::string& count) {
    return w_.Let("{} i32 {}, {}", instruction, word, w_.Let("and i32 {}, 31", count));
  }

  std::string UnsignedField() {
    const std::string mask = w_.Let("add i32 {}, -1", Shift("shl", "1", in_[2]));
    return w_.Let("and i32 {}, {}", Shift("lshr", in_[0], in_[1]), mask);
  }

  std::string SignedField() {
    const std::string unused = w_.Let("sub i32 32, {}", in_[2]);
    const std::string raised = Shift("shl", in_[0], w_.Let("sub i32 {}, {}", unused, in_[1]));
    const std::string field = Shift("ashr", raised, unused);
    return IfZero(w_.Let("and i32 {}, 31", in_[2]), "0", field);
  }

  // llc has no cttz for a chip without the instruction.
  std::string TrailingZeros() {
    if (w_.program.chip->has_bitfield_instructions) {
      return w_.Let("call i32 @llvm.cttz.i32(i32 {}, i1 true)", in_[0]);
    }
    const std::string inverse = w_.Let("xor i32 {}, -1", in_[0]);
    const std::string below = w_.Let("and i32 {}, {}", inverse, w_.Let("add i32 {}, -1", in_[0]));
    return w_.Let("call i32 @llvm.ctpop.i32(i32 {})", below);
  }

  Writer& w_;
  ir::Value value_;
  std::array<std::string, 8> in_;
};

void WriteSelect(Writer& writer, ir::Value value) {
  const std::span<const ir::Value> operands = writer.function.operands(value);
  const Kind kind = std::max(writer.KindOf(operands[1]), writer.KindOf(operands[2]));
  const std::string then = writer.As(kind, operands[1]);
  const std::string otherwise = writer.As(kind, operands[2]);
  writer.Define(value, {kind, writer.Let("select i1 {0}, {1} {2}, {1} {3}",
                                         writer.As(Kind::kBool, operands[0]), TypeName(kind), then,
                                         otherwise)});
}

}  // namespace

void WriteArithmetic(Writer& writer, ir::Value value) {
  if (writer.function[value].op == Op::kSelect) return WriteSelect(writer, value);
  Arithmetic(writer, value).Write();
}

}  // namespace wavediff::backend::llvm::r600
