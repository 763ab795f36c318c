// Float arithmetic that needs no rounding, however a compiler fuses it.

#include "fuzz/generator/expressions.h"

namespace wavediff::fuzz {
namespace {

Value Operand(Context& c, Type type, const Need& need) {
  return Expression(c, type, need.Deeper());
}

Value Second(Context& c, Type type, const Need& need) {
  return c.Percent(18) ? LiteralValue(c, type) : Operand(c, type, need);
}

// A factor that keeps a sum of `terms` products with `other` within kExpressionEnvelope.
Value Cofactor(Context& c, Value factor, const Facts& other, int terms) {
  const double room = kExpressionEnvelope.magnitude / (terms * std::max(other.Magnitude(), 1.0));
  return Fit(c, std::move(factor), {std::max(room, 1.0), kExpressionEnvelope.grid - other.grid});
}

Operands Factors(Context& c, Type left_type, Type right_type, const Need& need, int terms) {
  Value left = Fit(c, Operand(c, left_type, need), kVariableEnvelope);
  Value right = left_type == right_type && c.Percent(8) ? left : Second(c, right_type, need);
  right = Cofactor(c, std::move(right), left.facts, terms);
  return {std::move(left), std::move(right)};
}

std::optional<Value> Addition(Context& c, Type type, const Need& need) {
  const Op op = c.OneOf({Op::kAdd, Op::kAdd, Op::kSubtract});
  return Apply(c, op, {Operand(c, type, need), Second(c, VectorOrScalar(c, type), need)});
}

std::optional<Value> Multiplication(Context& c, Type type, const Need& need) {
  return Apply(c, Op::kMultiply, Factors(c, type, VectorOrScalar(c, type), need, 1));
}

std::optional<Value> MultiplyAdd(Context& c, Type type, const Need& need) {
  Operands factors = Factors(c, type, type, need, 1);
  if (c.Percent(30)) {
    factors.Add(Second(c, type, need));
    return Call(c, Builtin::kFma, std::move(factors));
  }
  const Op op = c.OneOf({Op::kAdd, Op::kAdd, Op::kSubtract});
  return Apply(c, op, {Apply(c, Op::kMultiply, std::move(factors)), Second(c, type, need)});
}

// What an instruction's output modifiers can do, and their near misses.
std::optional<Value> OutputModifier(Context& c, Type type, const Need& need) {
  Value value = *(c.Percent(50) ? Addition : Multiplication)(c, type, need);
  if (c.Percent(50))
    value = ApplyNumber(c, std::move(value), Op::kMultiply, c.OneOf({0.5, 2.0, 4.0}));
  if (c.Percent(35)) return value;
  return Call(c, Builtin::kClamp,
              {std::move(value), Constant(Base::kFloat, c.Percent(70) ? 0 : -1),
               Constant(Base::kFloat, c.Percent(85) ? 1 : 2)});
}

std::optional<Value> Extreme(Context& c, Type type, const Need& need) {
  const Builtin builtin = c.OneOf({Builtin::kMin, Builtin::kMax});
  return Call(c, builtin, {Operand(c, type, need), Second(c, VectorOrScalar(c, type), need)});
}

std::optional<Value> Rounding(Context& c, Type type, const Need& need) {
  const Builtin builtin =
      c.OneOf({Builtin::kFloor, Builtin::kFloor, Builtin::kCeil, Builtin::kTrunc,
               Builtin::kRoundEven, Builtin::kFract, Builtin::kFract, Builtin::kSign});
  Value operand = Operand(c, type, need);
  if (operand.facts.grid <= 0) return operand;
  if (!c.Percent(10)) return Call(c, builtin, {std::move(operand)});
  // round() may take a half either way, so it gets none.
  operand = Fit(c, std::move(operand), kVariableEnvelope);
  return Call(c, Builtin::kRound, {ApplyNumber(c, std::move(operand), Op::kAdd, 0x1p-10)});
}

std::optional<Value> Step(Context& c, Type type, const Need& need) {
  return Call(c, Builtin::kStep,
              {Second(c, VectorOrScalar(c, type), need), Operand(c, type, need)});
}

std::optional<Value> Blend(Context& c, Type type, const Need& need) {
  return Call(c, Builtin::kMix,
              {Fit(c, Operand(c, type, need), kVariableEnvelope),
               Fit(c, Second(c, type, need), kVariableEnvelope),
               Fit(c, Second(c, VectorOrScalar(c, type), need), {2, 4})});
}

std::optional<Value> Exponent(Context& c, Type type, const Need& need) {
  Value value = Fit(c, Operand(c, type, need), kVariableEnvelope);
  Value exponent = FitBelow(c, Operand(c, Vector(Base::kInt, type.rows), need), 4);
  return Call(c, Builtin::kLdexp,
              {std::move(value), ApplyNumber(c, std::move(exponent), Op::kSubtract, 2)});
}

// A float from 1 to 2, made of an integer's bits.
std::optional<Value> FromBits(Context& c, Type type, const Need& need) {
  Value bits = FitBelow(c, Operand(c, Vector(DrawIntegerBase(c), type.rows), need), 16);
  const bool is_signed = bits.base() == Base::kInt;
  bits =
      ApplyNumber(c, ApplyNumber(c, std::move(bits), Op::kShiftLeft, 19), Op::kBitOr, 0x3f800000);
  return Call(c, is_signed ? Builtin::kIntBitsToFloat : Builtin::kUintBitsToFloat,
              {std::move(bits)});
}

std::optional<Value> ThroughHalves(Context& c, Type type, const Need& need) {
  if (!c.features.half_packing) return std::nullopt;
  Value pair = NonZero(c, Operand(c, Vector(Base::kFloat, 2), need), {4, 6});
  Value packed = Call(c, Builtin::kPackHalf2x16, {std::move(pair)});
  return Resize(c, Call(c, Builtin::kUnpackHalf2x16, {std::move(packed)}), type.rows);
}

std::optional<Value> Dot(Context& c, Type type, const Need& need) {
  if (type.rows > 1) return std::nullopt;
  const Type vector = Vector(Base::kFloat, c.OneOf({2, 3, 4, 4}));
  if (c.Percent(60)) return Call(c, Builtin::kDot, Factors(c, vector, vector, need, vector.rows));
  // Scalars from all over, each with its own modifiers.
  Operands scalars;
  for (int i = 0; i < vector.rows; ++i) {
    Value scalar = Fit(c, Leaf(c, kFloat, need.Deeper()), kVariableEnvelope);
    scalars.Add(WithModifiers(c, std::move(scalar), 50));
  }
  Value left = Construct(c, vector, std::move(scalars));
  Value right = Cofactor(c, Second(c, vector, need), left.facts, vector.rows);
  if (c.Percent(50)) std::swap(left, right);
  return Call(c, Builtin::kDot, {std::move(left), std::move(right)});
}

std::optional<Value> Cross(Context& c, Type type, const Need& need) {
  if (type.rows != 3) return std::nullopt;
  return Call(c, Builtin::kCross, Factors(c, type, type, need, 2));
}

std::optional<Value> Reflection(Context& c, Type type, const Need& need) {
  if (type.rows == 1) return std::nullopt;
  Operands operands = {Fit(c, Operand(c, type, need), {8, 6}),
                       Fit(c, Operand(c, type, need), {2, 3})};
  if (c.Percent(60)) return Call(c, Builtin::kReflect, std::move(operands));
  operands.Add(Fit(c, Operand(c, type, need), kVariableEnvelope));
  return Call(c, Builtin::kFaceforward, std::move(operands));
}

std::optional<Value> Transform(Context& c, Type type, const Need& need) {
  if (type.rows == 1) return std::nullopt;
  const int inner = c.Percent(70) ? type.rows : c.Between(2, 4);
  const bool is_left = c.Percent(70);
  Value matrix = Operand(c, is_left ? Matrix(inner, type.rows) : Matrix(type.rows, inner), need);
  Value vector = Cofactor(c, Operand(c, Vector(Base::kFloat, inner), need), matrix.facts, inner);
  if (!is_left) std::swap(matrix, vector);
  return Apply(c, Op::kMultiply, {std::move(matrix), std::move(vector)});
}

// Its elements are at most 2 in size, in steps of an eighth.
Value SmallMatrix(Context& c, Type type, const Need& need) {
  constexpr Envelope kSmall = {2, 3};
  std::optional<Value> known = WholeValue(c, type, need);
  if (known && kSmall.Holds(known->facts)) return *std::move(known);
  Operands columns;
  for (int i = 0; i < type.columns; ++i) {
    columns.Add(Fit(c, Leaf(c, ElementOf(type), need.Deeper()), kSmall));
  }
  return Construct(c, type, std::move(columns));
}

std::optional<Value> Determinant(Context& c, Type type, const Need& need) {
  if (type.rows > 1) return std::nullopt;
  const int size = c.OneOf({2, 2, 3, 3, 4});
  return Call(c, Builtin::kDeterminant, {SmallMatrix(c, Matrix(size, size), need)});
}

constexpr ValueRule kRules[] = {
    {22, Topic::kBasics, Addition},
    {16, Topic::kBasics, Multiplication},
    {9, Topic::kFloats, MultiplyAdd},
    {4, Topic::kFloats, OutputModifier},
    {6, Topic::kFloats, Extreme},
    {4, Topic::kFloats, Rounding},
    {1, Topic::kFloats, Step},
    {2, Topic::kFloats, Blend},
    {1, Topic::kBits, Exponent},
    {1, Topic::kBits, FromBits},
    {1, Topic::kBits, ThroughHalves},
    {12, Topic::kGeometry, Dot},
    {4, Topic::kGeometry, Cross},
    {2, Topic::kGeometry, Reflection},
    {10, Topic::kMatrices, Transform},
    {1, Topic::kMatrices, Determinant},
    {1, Topic::kDerivatives, Interpolation},
};

}  // namespace

std::optional<Value> FloatOperation(Context& c, Type type, const Need& need) {
  return ApplyOne(c, kRules, type, need);
}

std::optional<Value> Derivative(Context& c, Type type, const Need& need) {
  if (!c.at.HasWholeQuads() || need.spread < Spread::kQuad) return std::nullopt;
  // In threes, for x, y and the width: plain, coarse and fine.
  const int forms = c.features.fine_derivatives ? 3 : 2;
  const int form = need.spread == Spread::kQuad ? 1 : c.Percent(40) ? 0 : c.Between(0, forms - 1);
  const int offset = 3 * form + c.OneOf({0, 0, 1, 1, 2});
  const auto builtin = static_cast<Builtin>(static_cast<int>(Builtin::kDfdx) + offset);
  const Need operand = {Spread::kLane, true, need.depth - 1};
  Value value = VaryingExpression(c, Vector(Base::kFloat, type.rows), operand);
  return ToBase(c, Call(c, builtin, {Fit(c, std::move(value), {256, 13})}), type.base);
}

Value MatrixValue(Context& c, Type type, const Need& need) {
  if (std::optional<Value> known = WholeValue(c, type, need); known && c.Percent(60)) {
    if (kVariableEnvelope.Holds(known->facts)) return *std::move(known);
  }
  switch (need.depth > 0 ? c.Between(0, 5) : 0) {
    case 1:
      return Call(c, Builtin::kTranspose, {Operand(c, Matrix(type.rows, type.columns), need)});
    case 2:
      return Call(c, Builtin::kOuterProduct,
                  {Fit(c, Operand(c, ElementOf(type), need), {8, 6}),
                   Fit(c, Operand(c, Vector(Base::kFloat, type.columns), need), {4, 3})});
    case 3:
      return Apply(
          c, Op::kMultiply,
          {SmallMatrix(c, type, need), SmallMatrix(c, Matrix(type.columns, type.columns), need)});
    case 4:
      return Call(c, Builtin::kMatrixCompMult,
                  {SmallMatrix(c, type, need), SmallMatrix(c, type, need)});
    case 5: {
      const Op op = c.OneOf({Op::kAdd, Op::kSubtract, Op::kMultiply});
      return Apply(c, op, {SmallMatrix(c, type, need), Fit(c, Operand(c, kFloat, need), {8, 6})});
    }
    default: break;
  }
  Operands columns;
  for (int i = 0; i < type.columns; ++i) {
    columns.Add(Fit(c, Leaf(c, ElementOf(type), need.Deeper()), kAssignedEnvelope));
  }
  return Construct(c, type, std::move(columns));
}

}  // namespace wavediff::fuzz
