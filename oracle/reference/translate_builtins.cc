// The instructions of GLSL.std.450.
#include <fmt/format.h>
#include <spirv/unified1/GLSL.std.450.h>

#include <cmath>
#include <numbers>

#include "base/errors.h"
#include "oracle/reference/range.h"
#include "oracle/reference/translator.h"

namespace wavediff::oracle::reference {
namespace {

using enum Opcode;
using Arguments = std::array<Regs, 3>;

std::optional<Opcode> DirectForm(GLSLstd450 function) {
  switch (function) {
    case GLSLstd450Round: return kRound;
    case GLSLstd450RoundEven: return kRoundEven;
    case GLSLstd450Trunc: return kTrunc;
    case GLSLstd450FAbs: return kAbs;
    case GLSLstd450Floor: return kFloor;
    case GLSLstd450Ceil: return kCeil;
    case GLSLstd450Fract: return kFract;
    case GLSLstd450Sin: return kSin;
    case GLSLstd450Cos: return kCos;
    case GLSLstd450Asin: return kAsin;
    case GLSLstd450Acos: return kAcos;
    case GLSLstd450Atan: return kAtan;
    case GLSLstd450Sinh: return kSinh;
    case GLSLstd450Cosh: return kCosh;
    case GLSLstd450Tanh: return kTanh;
    case GLSLstd450Asinh: return kAsinh;
    case GLSLstd450Acosh: return kAcosh;
    case GLSLstd450Atanh: return kAtanh;
    case GLSLstd450Atan2: return kAtan2;
    case GLSLstd450Pow: return kPow;
    case GLSLstd450Exp: return kExp;
    case GLSLstd450Log: return kLog;
    case GLSLstd450Exp2: return kExp2;
    case GLSLstd450Log2: return kLog2;
    case GLSLstd450Sqrt: return kSquareRoot;
    case GLSLstd450InverseSqrt: return kInverseSquareRoot;
    case GLSLstd450NMin:
    case GLSLstd450FMin: return kMin;
    case GLSLstd450UMin: return kUMin;
    case GLSLstd450SMin: return kSMin;
    case GLSLstd450NMax:
    case GLSLstd450FMax: return kMax;
    case GLSLstd450UMax: return kUMax;
    case GLSLstd450SMax: return kSMax;
    case GLSLstd450Ldexp: return kLdexp;
    case GLSLstd450FindILsb: return kLowestBit;
    case GLSLstd450FindUMsb: return kHighestBit;
    default: return std::nullopt;
  }
}

// One component of a function that works on each by itself.
std::optional<Reg> Component(Builder& builder, Formulas& math, GLSLstd450 function, Reg x, Reg y,
                             Reg z) {
  // One product, with the constant rounded either way.
  const auto scaled = [&](double factor) {
    const auto nearest = static_cast<float>(factor);
    const float other = std::nextafter(nearest, nearest < factor ? kInfinity : 0);
    return math.Multiply(x, math.Apply(kHull, builder.Float(nearest), builder.Float(other)));
  };
  switch (function) {
    case GLSLstd450SAbs: {
      const Reg negated = math.Apply(kISubtract, builder.Int(0), x);
      return math.Apply(kSMax, x, negated);
    }
    case GLSLstd450FSign: return math.Sign(x);
    case GLSLstd450SSign:
      return math.Apply(kSMin, math.Apply(kSMax, x, builder.Int(~0U)), builder.Int(1));
    case GLSLstd450Radians: return scaled(std::numbers::pi / 180);
    case GLSLstd450Degrees: return scaled(180 / std::numbers::pi);
    case GLSLstd450Tan: {
      const Reg sine = math.Apply(kSin, x);
      return math.Divide(sine, math.Apply(kCos, x));
    }
    case GLSLstd450NClamp:
    case GLSLstd450FClamp: return math.Clamp(x, y, z);
    case GLSLstd450UClamp: return math.IntegerClamp(x, y, z, false);
    case GLSLstd450SClamp: return math.IntegerClamp(x, y, z, true);
    case GLSLstd450FMix: return math.Mix(x, y, z);
    case GLSLstd450Step:
      return math.Select(math.Apply(kLess, y, x), builder.Float(0), builder.Float(1), true);
    case GLSLstd450SmoothStep: return math.SmoothStep(x, y, z);
    case GLSLstd450Fma: return math.Add(math.Multiply(x, y), z);
    case GLSLstd450FindSMsb:
      return math.Apply(
          kHighestBit,
          math.Apply(kXor, x, math.Apply(kShiftRightSigned, x, builder.Int(math.BitsOf(x) - 1))));
    default: return std::nullopt;
  }
}

// Functions of whole vectors and matrices.
Regs Geometric(Builder& builder, Formulas& math, GLSLstd450 function, const Arguments& arguments) {
  const Regs x = arguments[0];
  const Regs y = arguments[1];
  const auto columns = static_cast<size_t>(std::sqrt(x.size()));
  switch (function) {
    case GLSLstd450Length: return math.One(math.Length(x));
    case GLSLstd450Distance:
      return math.One(
          math.Length(math.Each(x.size(), [&](size_t n) { return math.Subtract(x[n], y[n]); })));
    case GLSLstd450Cross: return math.Cross(x, y);
    case GLSLstd450Normalize: {
      const Reg length = math.Length(x);
      return math.Each(x.size(), [&](size_t n) { return math.Divide(x[n], length); });
    }
    case GLSLstd450FaceForward: {
      const Reg faces = math.Apply(kLess, math.Dot(arguments[2], y), builder.Float(0));
      return math.Each(x.size(), [&](size_t n) {
        const Reg negated = math.Apply(kNegate, x[n]);
        // Unlike a plain select, it may flush x.
        return math.Select(faces, math.Apply(kNegate, negated), negated, true);
      });
    }
    case GLSLstd450Reflect: return math.Reflect(x, y);
    case GLSLstd450Refract: return math.Refract(x, y, arguments[2][0]);
    case GLSLstd450Determinant: return math.One(math.Determinant(x, columns));
    case GLSLstd450MatrixInverse: return math.Inverse(x, columns);
    default: return {};
  }
}

// Functions that pack floats into a word, or take them apart.
Regs Packing(Builder& builder, Formulas& math, GLSLstd450 function, Regs x) {
  const auto each = [&](Opcode code) {
    return math.Each(x.size(), [&](size_t n) { return math.Apply(code, x[n]); });
  };
  switch (function) {
    case GLSLstd450Modf:
    case GLSLstd450ModfStruct: {
      const Regs whole = each(kTrunc);
      return math.Concatenate(
          math.Each(x.size(), [&](size_t n) { return math.Subtract(x[n], whole[n]); }), whole);
    }
    case GLSLstd450Frexp:
    case GLSLstd450FrexpStruct: {
      const Regs mantissas = each(kMantissa);
      return math.Concatenate(mantissas, each(kExponent));
    }
    case GLSLstd450PackSnorm4x8:
    case GLSLstd450PackSnorm2x16: return math.One(math.PackNormalized(x, true));
    case GLSLstd450PackUnorm4x8:
    case GLSLstd450PackUnorm2x16: return math.One(math.PackNormalized(x, false));
    case GLSLstd450UnpackSnorm4x8: return math.UnpackNormalized(x[0], 4, true);
    case GLSLstd450UnpackSnorm2x16: return math.UnpackNormalized(x[0], 2, true);
    case GLSLstd450UnpackUnorm4x8: return math.UnpackNormalized(x[0], 4, false);
    case GLSLstd450UnpackUnorm2x16: return math.UnpackNormalized(x[0], 2, false);
    case GLSLstd450PackHalf2x16: {
      const Regs halves = each(kToHalf);
      return math.One(
          math.Apply(kOr, halves[0], math.Apply(kShiftLeft, halves[1], builder.Int(16))));
    }
    case GLSLstd450UnpackHalf2x16:
      return math.Each(2, [&](size_t n) {
        return math.Apply(kFromHalf, math.Apply(kShiftRight, x[0], builder.Int(16 * n)));
      });
    default: return {};
  }
}

}  // namespace

Regs Translator::TranslateBuiltIn(const Instruction& instruction) {
  const auto function = static_cast<GLSLstd450>(instruction.operands[1]);
  const std::span<const uint32_t> ids = instruction.operands.subspan(2);
  const shader::Type& type = module_.type(instruction.type);
  switch (function) {
    case GLSLstd450InterpolateAtCentroid: return TranslateInterpolateAt(ids[0], {});
    case GLSLstd450InterpolateAtOffset: return TranslateInterpolateAt(ids[0], Words(ids[1]));
    case GLSLstd450InterpolateAtSample:
      throw base::Unsupported("interpolateAtSample", instruction.line);
    case GLSLstd450UnpackHalf2x16: {
      const Instruction& packed = module_.definition(ids[0]);
      if (packed.op != spv::Op::OpExtInst || packed.operands[1] != GLSLstd450PackHalf2x16) break;
      return math_.Each(2,
                        [&](size_t n) { return math_.Apply(kThroughHalf, Operand(packed, 2)[n]); });
    }
    case GLSLstd450PackDouble2x32:
    case GLSLstd450UnpackDouble2x32:
      return sizes_.Reinterpret(Words(ids[0]), module_.type_of(ids[0]), type, false);
    case GLSLstd450Modf:
    case GLSLstd450Frexp: {
      const Regs parts = Packing(builder_, math_, function, Scalars(ids[0]));
      const Pointer second = PointerOf(ids[1]);
      Store(second, sizes_.Words(parts.last(parts.size() / 2), module_.type(second.type)));
      return sizes_.Words(parts.first(parts.size() / 2), type);
    }
    default: break;
  }
  // Missing arguments repeat the last.
  Arguments in;
  for (size_t n = 0; n < in.size(); ++n) in[n] = n < ids.size() ? Scalars(ids[n]) : in[n - 1];
  Regs whole = Geometric(builder_, math_, function, in);
  if (whole.empty()) whole = Packing(builder_, math_, function, in[0]);
  if (!whole.empty()) return sizes_.Words(whole, type);
  const Regs scalars = math_.Each(type.scalars(), [&](size_t n) {
    const auto at = [&](size_t argument) { return in[argument][n % in[argument].size()]; };
    if (const std::optional<Opcode> code = DirectForm(function)) {
      return ids.size() == 1 ? math_.Apply(*code, at(0)) : math_.Apply(*code, at(0), at(1));
    }
    if (const auto word = Component(builder_, math_, function, at(0), at(1), at(2))) return *word;
    throw base::Unsupported(fmt::format("function {} of GLSL.std.450", instruction.operands[1]),
                            instruction.line);
  });
  return sizes_.Words(scalars, type);
}

}  // namespace wavediff::oracle::reference
