// Division, transcendentals and other functions that compilers approximate. Their operands stay
// where the error is small, so that the results can still be compared.
#include "fuzz/generator/expressions.h"

namespace wavediff::fuzz {
namespace {

Value Exact(Context& c, Type type, const Need& need, Envelope envelope = {8, 8}) {
  return Fit(c, Expression(c, type, need.Deeper()), envelope);
}

Value Within(Context& c, Type type, const Need& need, double low, double high) {
  return FitBetween(c, Expression(c, type, need.Deeper()), low, high);
}

// An odd multiple of 1/512 in each component.
Value Odd(Context& c, Type type, const Need& need) {
  return NonZero(c, Expression(c, type, need.Deeper()), {8, 8});
}

std::optional<Value> Transcendental(Context& c, Type type, const Need& need) {
  const Approximation& row = Approximations()[c.random.Below(Approximations().size())];
  return Call(c, row.builtin, {Within(c, type, need, row.from, row.to)});
}

std::optional<Value> Division(Context& c, Type type, const Need& need) {
  Value dividend = c.Percent(25) ? Splat(c, type, 1) : Exact(c, type, need, kVariableEnvelope);
  return Apply(c, Op::kDivide,
               {std::move(dividend), Within(c, VectorOrScalar(c, type), need, 0.5, 64)});
}

std::optional<Value> Power(Context& c, Type type, const Need& need) {
  return Call(c, Builtin::kPow, {Within(c, type, need, 0.25, 4), Within(c, type, need, -2, 2)});
}

std::optional<Value> Angle(Context& c, Type type, const Need& need) {
  return Call(c, Builtin::kAtan, {Odd(c, type, need), Odd(c, type, need)});
}

// The dividend is never a multiple of the divisor, where the result jumps.
std::optional<Value> Modulo(Context& c, Type type, const Need& need) {
  return Call(c, Builtin::kMod,
              {Odd(c, type, need), Constant(Base::kFloat, c.OneOf({0.75, 1.0, 1.5, 2.0}))});
}

std::optional<Value> SmoothStep(Context& c, Type type, const Need& need) {
  return Call(c, Builtin::kSmoothstep,
              {Constant(Base::kFloat, c.Between(-8, 0) / 2.0),
               Constant(Base::kFloat, c.Between(2, 8) / 2.0), Exact(c, type, need)});
}

std::optional<Value> Direction(Context& c, Type type, const Need& need) {
  if (type.rows == 1) return std::nullopt;
  if (c.Percent(75)) return Call(c, Builtin::kNormalize, {Odd(c, type, need)});
  // With so small a ratio nothing is totally reflected.
  return Call(
      c, Builtin::kRefract,
      {Exact(c, type, need, {1, 6}), Exact(c, type, need, {1, 4}), Constant(Base::kFloat, 0.5)});
}

std::optional<Value> Length(Context& c, Type type, const Need& need) {
  if (type.rows > 1) return std::nullopt;
  const Type vector = Vector(Base::kFloat, c.Between(2, 4));
  const Envelope envelope = {4, 7};
  if (c.Percent(60)) return Call(c, Builtin::kLength, {Exact(c, vector, need, envelope)});
  return Call(c, Builtin::kDistance,
              {Exact(c, vector, need, envelope), Exact(c, vector, need, envelope)});
}

// A heavy diagonal keeps the matrix far from singular.
std::optional<Value> Inverse(Context& c, Type type, const Need& need) {
  if (type.rows == 1) return std::nullopt;
  const Type square = Matrix(type.rows, type.rows);
  Operands columns;
  for (int i = 0; i < type.rows; ++i) columns.Add(Exact(c, type, need.Deeper(), {1, 3}));
  Value matrix =
      Apply(c, Op::kAdd, {Construct(c, square, std::move(columns)), Splat(c, square, 5)});
  return Apply(c, Op::kMultiply,
               {Call(c, Builtin::kInverse, {std::move(matrix)}), Exact(c, type, need, {2, 6})});
}

std::optional<Value> Unpacking(Context& c, Type type, const Need& need) {
  const Builtin builtin = c.OneOf({Builtin::kUnpackUnorm2x16, Builtin::kUnpackSnorm2x16,
                                   Builtin::kUnpackUnorm4x8, Builtin::kUnpackSnorm4x8});
  Value bits = ApplyNumber(c, Expression(c, kUint, need.Deeper()), Op::kMultiply, 0x9e3779b1);
  return Resize(c, Call(c, builtin, {std::move(bits)}), type.rows);
}

std::optional<Value> Combination(Context& c, Type type, const Need& need) {
  if (need.depth <= 0) return std::nullopt;
  Value inexact = Inexact(c, type, need.Deeper());
  Value exact = Exact(c, type, need, {2, 10});
  if (c.Percent(25)) {
    const Builtin builtin = c.OneOf({Builtin::kMin, Builtin::kMax});
    return Call(c, builtin, {std::move(inexact), std::move(exact)});
  }
  const Op op = c.OneOf({Op::kAdd, Op::kSubtract, Op::kMultiply, Op::kMultiply});
  return Apply(c, op, {std::move(inexact), std::move(exact)});
}

constexpr ValueRule kRules[] = {
    {24, Topic::kBasics, Transcendental}, {10, Topic::kBasics, Division},
    {3, Topic::kBasics, Power},           {1, Topic::kBasics, Angle},
    {2, Topic::kBasics, Modulo},          {2, Topic::kBasics, SmoothStep},
    {5, Topic::kGeometry, Direction},     {4, Topic::kGeometry, Length},
    {3, Topic::kMatrices, Inverse},       {3, Topic::kBits, Unpacking},
    {12, Topic::kBasics, Combination},    {12, Topic::kTextures, FilteredSample},
    {3, Topic::kTextures, LevelQuery},
};

}  // namespace

Value Inexact(Context& c, Type type, const Need& need) { return *ApplyOne(c, kRules, type, need); }

Value RoundedArithmetic(Context& c, Type type, const Need& need, int levels) {
  if (levels == 0) return Exact(c, type, need, {4, 10});
  Value left = RoundedArithmetic(c, type, need, levels - 1);
  Value right = c.Percent(levels == 1 ? 70 : 20)
                    ? Constant(Base::kFloat, static_cast<float>(c.Between(1, 299)) / 100)
                    : RoundedArithmetic(c, VectorOrScalar(c, type), need, c.Between(0, levels - 1));
  if (c.Percent(30)) std::swap(left, right);
  const Op op =
      c.Percent(levels % 2 == 1 ? 70 : 20) ? Op::kMultiply : c.OneOf({Op::kAdd, Op::kSubtract});
  return WithModifiers(c, Apply(c, op, {std::move(left), std::move(right)}),
                       c.mix.modifier_percent);
}

}  // namespace wavediff::fuzz
