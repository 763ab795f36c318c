// GLSL's built-in functions. Where Vulkan defines a function's precision by a formula, the
// expansion is that formula.
#include <fmt/format.h>
#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <numbers>

#include "backend/ir/lowering.h"
#include "base/errors.h"

namespace wavediff::backend::ir {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;

Op DirectForm(GLSLstd450 function) {
  switch (function) {
    case GLSLstd450Round:
    case GLSLstd450RoundEven: return Op::kRoundEven;
    case GLSLstd450Trunc: return Op::kTrunc;
    case GLSLstd450FAbs: return Op::kFAbs;
    case GLSLstd450Floor: return Op::kFloor;
    case GLSLstd450Ceil: return Op::kCeil;
    case GLSLstd450Fract: return Op::kFract;
    case GLSLstd450Sin: return Op::kSin;
    case GLSLstd450Cos: return Op::kCos;
    case GLSLstd450Exp2: return Op::kExp2;
    case GLSLstd450Log2: return Op::kLog2;
    case GLSLstd450Sqrt: return Op::kSqrt;
    case GLSLstd450InverseSqrt: return Op::kRsq;
    case GLSLstd450NMin:
    case GLSLstd450FMin: return Op::kFMin;
    case GLSLstd450UMin: return Op::kUMin;
    case GLSLstd450SMin: return Op::kSMin;
    case GLSLstd450NMax:
    case GLSLstd450FMax: return Op::kFMax;
    case GLSLstd450UMax: return Op::kUMax;
    case GLSLstd450SMax: return Op::kSMax;
    case GLSLstd450Fma: return Op::kFMad;
    case GLSLstd450Ldexp: return Op::kLdexp;
    case GLSLstd450FindILsb: return Op::kTrailingZeros;
    default: return Op::kNone;
  }
}

class GlslLowering {
 public:
  GlslLowering(Lowering& lowering, const Spirv& call)
      : l_(lowering), b_(lowering.b), call_(call), function_(GLSLstd450(call.operands[1])) {}

  void Lower() {
    if (LowerWithPointer()) return;
    for (size_t i = 2; i < call_.operands.size(); ++i)
      arguments_[i - 2] = l_.Scalars(call_.operands[i]);
    if (LowerGeometric() || LowerPacking()) return;
    l_.DefineScalars(call_, [&](uint32_t i) {
      std::array<Value, 3> x = {};
      for (size_t k = 0; k < x.size() && !arguments_[k].empty(); ++k) {
        x[k] = arguments_[k][std::min<size_t>(i, arguments_[k].size() - 1)];
      }
      const Op op = DirectForm(function_);
      // The steps of these formulas would overflow as halves, or lose too much.
      if (op == Op::kNone && function_ >= GLSLstd450Tan && function_ <= GLSLstd450Log) {
        for (Value& each : x) each = b_.Resize(each, 32, true);
      }
      if (op == Op::kNone) return Componentwise(x[0], x[1], x[2]);
      return b_.Emit({.op = op}, std::span(x).first(Info(op).operands.size()));
    });
  }

 private:
  void Give(Value scalar) { l_.Alias(call_.result, l_.Flatten({&scalar, 1}, call_.type)); }
  Value F(float value) { return b_.Float(value); }
  Value Add(Value x, Value y) { return b_(Op::kFAdd, x, y); }
  Value Sub(Value x, Value y) { return Subtract(b_, x, y); }
  Value Mul(Value x, Value y) { return b_(Op::kFMul, x, y); }
  Value Div(Value x, Value y) { return b_(Op::kFDiv, x, y); }
  Value Neg(Value x) { return b_(Op::kFNeg, x); }
  Value IfLess(Value x, Value y, Value then, Value otherwise) {
    return b_(Op::kSelect, b_(Op::kFLt, x, y), then, otherwise);
  }
  Value Exp(Value x) { return b_(Op::kExp2, Mul(x, F(std::numbers::log2e_v<float>))); }
  Value Log(Value x) { return Mul(b_(Op::kLog2, x), F(std::numbers::ln2_v<float>)); }
  Value Sinh(Value x) { return Mul(Sub(Exp(x), Exp(Neg(x))), F(0.5)); }
  Value Cosh(Value x) { return Mul(Add(Exp(x), Exp(Neg(x))), F(0.5)); }
  Value Clamp(Value x, float low, float high) {
    return b_(Op::kFMin, b_(Op::kFMax, x, F(low)), F(high));
  }
  Value WithSignOf(Value x, Value size) { return IfLess(x, F(0), Neg(size), size); }
  Value OtherLeg(Value x) { return b_(Op::kSqrt, Sub(F(1), Mul(x, x))); }

  // Reduces to the first octant, where Abramowitz and Stegun's polynomial 4.4.49 is good to 2e-8.
  Value Atan2(Value y, Value x) {
    static constexpr std::array kCoefficients = {
        -0.0161657367F, 0.0429096138F, -0.0752896400F, 0.1065626393F,
        -0.1420889944F, 0.1999355085F, -0.3333314528F, 1.0F};
    const Value across = b_(Op::kFAbs, x);
    const Value up = b_(Op::kFAbs, y);
    const Value ratio = Div(b_(Op::kFMin, across, up), b_(Op::kFMax, across, up));
    const Value square = Mul(ratio, ratio);
    Value angle = F(0.0028662257F);
    for (const float coefficient : kCoefficients) angle = Add(Mul(angle, square), F(coefficient));
    angle = Mul(angle, ratio);
    angle = IfLess(across, up, Sub(F(kPi / 2), angle), angle);
    return WithSignOf(y, IfLess(x, F(0), Sub(F(kPi), angle), angle));
  }

  Value HighestBit(Value x) {
    const Value bit = b_(Op::kISub, b_.Word(31), b_(Op::kLeadingZeros, x));
    return b_(Op::kSelect, b_(Op::kIEq, x, b_.Word(0)), b_.Word(~0U), bit);
  }

  Value Componentwise(Value x, Value y, Value z) {
    switch (function_) {
      case GLSLstd450SAbs: return b_(Op::kSMax, x, b_(Op::kISub, b_.Word(0), x));
      case GLSLstd450FSign: return IfLess(F(0), x, F(1), IfLess(x, F(0), F(-1), F(0)));
      case GLSLstd450SSign: return b_(Op::kSMin, b_(Op::kSMax, x, b_.Word(~0U)), b_.Word(1));
      case GLSLstd450Radians: return Mul(x, F(std::numbers::pi / 180));
      case GLSLstd450Degrees: return Mul(x, F(180 / std::numbers::pi));
      case GLSLstd450Tan: return Div(b_(Op::kSin, x), b_(Op::kCos, x));
      case GLSLstd450Asin: return Atan2(x, OtherLeg(x));
      case GLSLstd450Acos: return Atan2(OtherLeg(x), x);
      case GLSLstd450Atan: return Atan2(x, F(1));
      case GLSLstd450Atan2: return Atan2(x, y);
      case GLSLstd450Sinh: return Sinh(x);
      case GLSLstd450Cosh: return Cosh(x);
      case GLSLstd450Tanh: {
        // The result is 1 long before the exponentials would overflow.
        const Value limited = Clamp(x, -16, 16);
        return Div(Sinh(limited), Cosh(limited));
      }
      case GLSLstd450Asinh:
        return WithSignOf(x, Log(Add(b_(Op::kFAbs, x), b_(Op::kSqrt, Add(Mul(x, x), F(1))))));
      case GLSLstd450Acosh: return Log(Add(x, b_(Op::kSqrt, Sub(Mul(x, x), F(1)))));
      case GLSLstd450Atanh: return Mul(Log(Div(Add(F(1), x), Sub(F(1), x))), F(0.5));
      case GLSLstd450Pow: return b_(Op::kExp2, Mul(y, b_(Op::kLog2, x)));
      case GLSLstd450Exp: return Exp(x);
      case GLSLstd450Log: return Log(x);
      case GLSLstd450NClamp:
      case GLSLstd450FClamp: return b_(Op::kFMin, b_(Op::kFMax, x, y), z);
      case GLSLstd450UClamp: return b_(Op::kUMin, b_(Op::kUMax, x, y), z);
      case GLSLstd450SClamp: return b_(Op::kSMin, b_(Op::kSMax, x, y), z);
      case GLSLstd450FMix: return Add(Mul(x, Sub(F(1), z)), Mul(y, z));
      case GLSLstd450Step: return IfLess(y, x, F(0), F(1));
      case GLSLstd450SmoothStep: {
        const Value t = Clamp(Div(Sub(z, x), Sub(y, x)), 0, 1);
        return Mul(Mul(t, t), Sub(F(3), Mul(F(2), t)));
      }
      case GLSLstd450FindUMsb: return HighestBit(x);
      case GLSLstd450FindSMsb: return HighestBit(b_(Op::kXor, x, b_(Op::kSShr, x, b_.Word(31))));
      default:
        throw base::Unsupported(
            fmt::format("function {} of GLSL.std.450", static_cast<int>(function_)), call_.line);
    }
  }

  // modf and frexp, with the second result in a struct or behind a pointer.
  void LowerSplit(bool is_modf) {
    const Words x = l_.Scalars(call_.operands[2]);
    const std::span<Value> both = l_.Allocate(2 * x.size());
    for (size_t i = 0; i < x.size(); ++i) {
      const Value second = both[x.size() + i] = b_(is_modf ? Op::kTrunc : Op::kFrexpExponent, x[i]);
      both[i] = is_modf ? Sub(x[i], second) : b_(Op::kFrexpMantissa, x[i]);
    }
    l_.Alias(call_.result, l_.Flatten(both, call_.type));
    if (call_.operands.size() < 4) return;
    const Pointer second = PointerOf(l_, call_.operands[3]);
    Store(l_, call_, second, l_.Flatten(both.last(x.size()), second.type));
  }

  bool LowerWithPointer() {
    switch (function_) {
      case GLSLstd450Modf:
      case GLSLstd450ModfStruct: LowerSplit(true); return true;
      case GLSLstd450Frexp:
      case GLSLstd450FrexpStruct: LowerSplit(false); return true;
      case GLSLstd450InterpolateAtCentroid:
        LowerInterpolateAt(l_, call_, l_.pointer(call_.operands[2]), {});
        return true;
      case GLSLstd450InterpolateAtOffset:
        LowerInterpolateAt(l_, call_, l_.pointer(call_.operands[2]), l_.Get(call_.operands[3]));
        return true;
      case GLSLstd450InterpolateAtSample: ThrowUnsupported(call_, "interpolateAtSample");
      default: return false;
    }
  }

  Value Length(Words x) {
    return x.size() == 1 ? b_(Op::kFAbs, x[0]) : b_(Op::kSqrt, Dot(b_, x, x));
  }

  // Of the rows and columns whose bits are set, by expansion along the first column.
  Value Minor(Words matrix, uint32_t size, uint32_t rows, uint32_t columns) {
    const uint32_t column = std::countr_zero(columns);
    const uint32_t other_columns = columns & (columns - 1);
    Value sum = kNoValue;
    bool negative = false;
    for (uint32_t row = 0; row < size; ++row) {
      if ((rows >> row & 1) == 0) continue;
      Value term = matrix[column * size + row];
      if (other_columns != 0) term = Mul(term, Minor(matrix, size, rows ^ 1 << row, other_columns));
      sum = sum == kNoValue ? term : Add(sum, negative ? Neg(term) : term);
      negative = !negative;
    }
    return sum;
  }

  void LowerDeterminantOrInverse() {
    const Words matrix = arguments_[0];
    const uint32_t size = l_.module.type_of(call_.operands[2]).count;
    const uint32_t all = (1 << size) - 1;
    const Value determinant = Minor(matrix, size, all, all);
    l_.DefineScalars(call_, [&](uint32_t i) {
      if (function_ == GLSLstd450Determinant) return determinant;
      const uint32_t column = i / size;
      const uint32_t row = i % size;
      const Value minor = Minor(matrix, size, all ^ 1 << column, all ^ 1 << row);
      return Div((row + column) % 2 == 0 ? minor : Neg(minor), determinant);
    });
  }

  void LowerRefract(Words incident, Words normal, Value eta) {
    const Value cosine = Dot(b_, normal, incident);
    const Value k = Sub(F(1), Mul(Mul(eta, eta), Sub(F(1), Mul(cosine, cosine))));
    const Value scale = Add(Mul(eta, cosine), b_(Op::kSqrt, k));
    l_.DefineScalars(call_, [&](uint32_t i) {
      return IfLess(k, F(0), F(0), Sub(Mul(eta, incident[i]), Mul(scale, normal[i])));
    });
  }

  bool LowerGeometric() {
    const auto [x, y, z] = arguments_;
    switch (function_) {
      case GLSLstd450Length: Give(Length(x)); return true;
      case GLSLstd450Distance: {
        const std::span<Value> difference = l_.Allocate(x.size());
        for (size_t i = 0; i < x.size(); ++i) difference[i] = Sub(x[i], y[i]);
        Give(Length(difference));
        return true;
      }
      case GLSLstd450Cross:
        l_.DefineScalars(call_, [&](uint32_t i) {
          return Sub(Mul(x[(i + 1) % 3], y[(i + 2) % 3]), Mul(y[(i + 1) % 3], x[(i + 2) % 3]));
        });
        return true;
      case GLSLstd450Normalize: {
        const Value scale = b_(Op::kRsq, Dot(b_, x, x));
        l_.DefineScalars(call_, [&](uint32_t i) { return Mul(x[i], scale); });
        return true;
      }
      case GLSLstd450FaceForward: {
        const Value side = Dot(b_, z, y);
        l_.DefineScalars(call_, [&](uint32_t i) { return IfLess(side, F(0), x[i], Neg(x[i])); });
        return true;
      }
      case GLSLstd450Reflect: {
        const Value twice = Mul(F(2), Dot(b_, y, x));
        l_.DefineScalars(call_, [&](uint32_t i) { return Sub(x[i], Mul(twice, y[i])); });
        return true;
      }
      case GLSLstd450Refract: LowerRefract(x, y, z[0]); return true;
      case GLSLstd450Determinant:
      case GLSLstd450MatrixInverse: LowerDeterminantOrInverse(); return true;
      default: return false;
    }
  }

  template <typename Convert>
  void Pack(Convert convert) {
    const Words x = arguments_[0];
    Value packed = convert(x[0]);
    for (uint32_t i = 1; i < x.size(); ++i) {
      packed = b_(Op::kOr, packed, b_(Op::kShl, convert(x[i]), b_.Word(i * 32 / x.size())));
    }
    Give(packed);
  }

  void PackNormalized(uint32_t width, bool is_signed) {
    const uint32_t mask = (1 << width) - 1;
    Pack([&](Value x) {
      const Value scaled = Mul(Clamp(x, is_signed ? -1 : 0, 1), F(is_signed ? mask >> 1 : mask));
      const Value whole = b_(Op::kFToS, b_(Op::kRoundEven, scaled));
      return is_signed ? b_(Op::kAnd, whole, b_.Word(mask)) : whole;
    });
  }

  void UnpackNormalized(uint32_t width, bool is_signed) {
    const uint32_t mask = (1 << width) - 1;
    l_.DefineScalars(call_, [&](uint32_t i) {
      const Value field = b_(is_signed ? Op::kSBitField : Op::kUBitField, arguments_[0][0],
                             b_.Word(i * width), b_.Word(width));
      const Value scaled = Div(b_(Op::kSToF, field), F(is_signed ? mask >> 1 : mask));
      return is_signed ? b_(Op::kFMax, scaled, F(-1)) : scaled;
    });
  }

  bool LowerPacking() {
    switch (function_) {
      case GLSLstd450PackSnorm4x8: PackNormalized(8, true); return true;
      case GLSLstd450PackUnorm4x8: PackNormalized(8, false); return true;
      case GLSLstd450PackSnorm2x16: PackNormalized(16, true); return true;
      case GLSLstd450PackUnorm2x16: PackNormalized(16, false); return true;
      case GLSLstd450UnpackSnorm4x8: UnpackNormalized(8, true); return true;
      case GLSLstd450UnpackUnorm4x8: UnpackNormalized(8, false); return true;
      case GLSLstd450UnpackSnorm2x16: UnpackNormalized(16, true); return true;
      case GLSLstd450UnpackUnorm2x16: UnpackNormalized(16, false); return true;
      case GLSLstd450PackDouble2x32:
      case GLSLstd450UnpackDouble2x32:
        l_.Alias(call_.result, l_.Get(call_.operands[2]));
        return true;
      case GLSLstd450PackHalf2x16: Pack([&](Value x) { return b_(Op::kFToHalf, x); }); return true;
      case GLSLstd450UnpackHalf2x16:
        l_.DefineScalars(call_, [&](uint32_t i) {
          const Value packed = arguments_[0][0];
          return b_(Op::kHalfToF, i == 0 ? packed : b_(Op::kUShr, packed, b_.Word(16)));
        });
        return true;
      default: return false;
    }
  }

  Lowering& l_;
  SizedBuilder& b_;
  const Spirv& call_;
  GLSLstd450 function_;
  std::array<Words, 3> arguments_;
};

}  // namespace

void LowerGlslFunction(Lowering& l, const Spirv& instruction) {
  GlslLowering(l, instruction).Lower();
}

}  // namespace wavediff::backend::ir
