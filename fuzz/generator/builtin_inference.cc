// The ranges, grids and errors of the built-in functions.
#include <algorithm>
#include <cmath>

#include "fuzz/generator/inference.h"
#include "fuzz/generator/names.h"
#include "shader/lanes.h"

namespace wavediff::fuzz {
namespace {

using Operands = std::span<const Facts>;
using enum Builtin;

Facts Difference(const Facts& a, const Facts& b) { return Sum(a, Negated(b)); }

// A function with steps is decided only by exact operands.
Facts IfExact(Operands operands, Base base, const Facts& facts) {
  return std::ranges::all_of(operands, &Facts::IsExact) ? facts : Undefined(base);
}

Facts Inexact(Operands operands, double low, double high, double error) {
  return IfExact(operands, Base::kFloat, {.low = low, .high = high, .error = error});
}

Facts Least(const Facts& a, const Facts& b) {
  Facts facts = Join(a, b);
  facts.high = std::min(a.high, b.high);
  return facts;
}

Facts Greatest(const Facts& a, const Facts& b) { return Negated(Least(Negated(a), Negated(b))); }

Facts Mixed(const Expr& call, Operands x) {
  if (call.operands[2].type.base == Base::kBool) {
    return IfExact(x.subspan(2), call.type.base, Join(x[0], x[1]));
  }
  // A compiler may use either form.
  const Facts rest = Difference(ExactNumber(1), x[2]);
  return Join(Sum(x[0], Product(Difference(x[1], x[0]), x[2])),
              Sum(Product(x[0], rest), Product(x[1], x[2])));
}

Facts Length(int components, const Facts& vector) {
  const double high = 2 * vector.Magnitude();
  const Facts square = SumOf(components, Product(vector, vector));
  return Inexact({&square, 1}, 0, high, high * 0x1p-19);
}

Facts Determinant(int size, const Facts& element) {
  Facts minor = element;
  for (int n = 2; n <= size; ++n) minor = SumOf(n, Product(Join(element, Negated(element)), minor));
  return minor;
}

Facts Texel(const Program& program, const Expr& call, Operands x) {
  if (call.type.base != Base::kFloat) return IfExact(x, call.type.base, AnyOf(call.type.base));
  const Expr& sampler = call.operands[0];
  const Expr& root = RootOf(sampler.op == Op::kConstruct ? sampler.operands.back() : sampler);
  const bool is_point = root.op == Op::kVariable &&
                        program.variables[root.value].name.starts_with(kPointSamplerPrefix);
  if (is_point || call.Is(BuiltinKind::kFetch)) return IfExact(x, Base::kFloat, Range(0, 1, 4));
  return Inexact(x, 0, 1, 0x1p-7);
}

Facts AcrossLanes(const Expr& call, Operands x) {
  const Builtin builtin = call.builtin();
  const Base base = call.type.base;
  if (base != Base::kFloat) return IfExact(x, base, AnyOf(base));
  const std::string_view name = InfoOf(builtin).name;
  if (name.ends_with("Add")) return Join(SumOf(shader::kMaxWaveSize, x[0]), ExactNumber(0));
  const bool may_be_infinite = builtin >= kSubgroupExclusiveMul && builtin <= kSubgroupExclusiveMax;
  return may_be_infinite || name.ends_with("Mul") ? AnyOf(base) : x[0];
}

Facts OfFloats(const Expr& call, Operands x) {
  const int size = call.operands[0].type.rows;
  const Facts& last = x.back();
  switch (call.builtin()) {
    case kFloor:
    case kCeil:
    case kTrunc:
    case kRound:
    case kRoundEven:
      return IfExact(x, Base::kFloat, Range(std::floor(x[0].low), std::ceil(x[0].high)));
    case kFract:
      return x[0].grid > 24 ? AnyOf(Base::kFloat)
                            : IfExact(x, Base::kFloat, Range(0, 1, x[0].grid));
    case kModf: return IfExact(x.first(1), Base::kFloat, Range(-1, 1, x[0].grid));
    case kFrexp: return Inexact(x.first(1), -1, 1, 0x1p-24);
    case kStep: return IfExact(x, Base::kFloat, Range(0, 1));
    case kLdexp:
      if (!last.IsExact() || !last.Within(-16, 16)) return AnyOf(Base::kFloat);
      return Product(x[0], Range(std::exp2(last.low), std::exp2(last.high), -last.low));
    case kFma: return Sum(Product(x[0], x[1 % x.size()]), last);
    case kMatrixCompMult:
    case kOuterProduct: return Product(x[0], last);
    case kDot: return SumOf(size, Product(x[0], last));
    case kCross: return Difference(Product(x[0], last), Product(x[0], last));
    case kDeterminant: return Determinant(size, x[0]);
    case kReflect: return Difference(x[0], Product(SumOf(2 * size, Product(x[0], last)), last));
    case kFaceforward: return IfExact(x, Base::kFloat, Join(x[0], Negated(x[0])));
    case kLength: return Length(size, x[0]);
    case kDistance: return Length(size, Difference(x[0], last));
    case kNormalize: return Inexact(x, -1, 1, 0x1p-18);
    case kSmoothstep: return Inexact(x, 0, 1, 0x1p-16);
    case kRefract: return Inexact(x, -16, 16, 0x1p-12);
    case kInverse: return Inexact(x, -4, 4, 0x1p-14);
    case kMod: return Inexact(x, 0, last.high, x[0].Magnitude() * 0x1p-20);
    case kPow:
      if (!x[0].Within(0.25, 4) || !last.Within(-2, 2)) return AnyOf(Base::kFloat);
      return Inexact(x, 0, 16, 0x1p-13);
    case kAtan: return x.size() == 1 ? Approximated(kAtan, x[0]) : Inexact(x, -3.2, 3.2, 0x1p-9);
    case kUnpackUnorm2x16:
    case kUnpackSnorm2x16:
    case kUnpackUnorm4x8:
    case kUnpackSnorm4x8: return Inexact(x, -1, 1, 0x1p-20);
    case kUnpackHalf2x16:
      // Only a pair that was just packed is known to be finite.
      return call.operands[0].Is(kPackHalf2x16) ? IfExact(x, Base::kFloat, Range(-8, 8, 7))
                                                : AnyOf(Base::kFloat);
    case kIntBitsToFloat:
    case kUintBitsToFloat:
      // From 1 up to 2, with whatever bits the operand has in the fraction.
      if (!x[0].Within(0x3f800000, 0x3fffffff)) return AnyOf(Base::kFloat);
      return IfExact(x, Base::kFloat, Range(1, 2, 23));
    case kTextureQueryLod: return Inexact(x, -32, 32, 0x1p-8);
    case kInterpolateAtOffset:
      if (!Envelope{0.5, 4}.Holds(last) || !x[0].IsExact()) return AnyOf(Base::kFloat);
      return Range(2 * x[0].low, 2 * x[0].high, x[0].grid + 4);
    case kTranspose:
    case kInterpolateAtCentroid: return x[0];
    default: return Approximated(call.builtin(), x[0]);
  }
}

Facts OfIntegers(const Expr& call, Operands x) {
  const Base base = call.type.base;
  switch (call.builtin()) {
    case kBitCount:
    case kFindLsb:
    case kFindMsb: return IfExact(x, base, Range(-1, 32));
    case kImageSize: return IfExact(x, base, Range(1, 256));
    case kTextureSize:
    case kTextureQueryLevels: return IfExact(x, base, Range(1, 16));
    case kBitfieldExtract:
    case kBitfieldInsert: {
      if (x.size() < 3) return Undefined(base);
      const Facts& offset = x[x.size() - 2];
      const bool fits = offset.low >= 0 && x.back().low >= 0 && offset.high + x.back().high <= 32;
      return fits ? IfExact(x, base, AnyOf(base)) : Undefined(base);
    }
    default: return IfExact(x, base, AnyOf(base));
  }
}

}  // namespace

Facts InferBuiltin(const Program& program, const Expr& call, Operands x) {
  const Base base = call.type.base;
  const BuiltinInfo& info = InfoOf(call.builtin());
  if (x.empty()) return AnyOf(base);
  if (info.result == Result::kTexel) return Texel(program, call, x);
  if (info.kind == BuiltinKind::kDerivative) {
    const Facts step = Difference(x[0], x[0]);
    return info.name.starts_with("fwidth") ? Sum(Absolute(step), Absolute(step)) : step;
  }
  if (info.kind == BuiltinKind::kAtomic) return IfExact(x, base, AnyAssigned(base));
  if (info.kind >= BuiltinKind::kReduction) return AcrossLanes(call, x);
  switch (call.builtin()) {
    case kNonuniform: return x[0];
    case kMin: return Least(x[0], x.back());
    case kMax: return Greatest(x[0], x.back());
    case kSign: return IfExact(x, base, Range(-1, 1));
    case kAbs:
      // The least integer is its own negation.
      return base == Base::kInt && x[0].low == INT32_MIN ? x[0] : Absolute(x[0]);
    case kClamp:
      if (x.size() < 3 || x[1].high > x[2].low) return Undefined(base);
      return Least(Greatest(x[0], x[1]), x[2]);
    case kMix: return x.size() == 3 ? Mixed(call, x) : AnyOf(base);
    default: return base == Base::kFloat ? OfFloats(call, x) : OfIntegers(call, x);
  }
}

}  // namespace wavediff::fuzz
