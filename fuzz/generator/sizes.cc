// Integers of 8, 16 and 64 bits, which may wrap, and halves and doubles, which never round.
#include <cmath>

#include "fuzz/generator/expressions.h"
#include "fuzz/generator/inference.h"

namespace wavediff::fuzz {
namespace {

int DrawRows(Context& c) { return c.Percent(c.mix.vector_percent) ? c.OneOf({2, 2, 3, 4}) : 1; }

Value Operand(Context& c, Type type, const Need& need) {
  return Expression(c, type, need.Deeper());
}

Value ShiftBy(Context& c, Value value, Op op, int amount) {
  return Apply(c, op, {std::move(value), Constant(Base::kInt, amount)});
}

// Its high bits are busy, so that sums carry and signs matter.
Value IntegerLeaf(Context& c, Type type, const Need& need) {
  if (std::optional<Value> known = WholeValue(c, type, need); known && c.Percent(70)) return *known;
  const Type words = Vector(DrawIntegerBase(c), type.rows);
  Value value = c.Percent(15) ? LiteralValue(c, words) : Expression(c, words, need.Deeper());
  if (value.expr.op != Op::kLiteral && c.Percent(50)) {
    const double odd = NumberOf(Literal(words.base, static_cast<uint32_t>(c.random.Next()) | 1));
    value = ApplyNumber(c, std::move(value), Op::kMultiply, odd);
  }
  value = Construct(c, type, {std::move(value)});
  if (type.bits < 64 || c.Percent(70)) return value;
  return ShiftBy(c, std::move(value), Op::kShiftLeft, c.Between(1, 40));
}

std::optional<Value> Arithmetic(Context& c, Type type, const Need& need) {
  const Op op = c.OneOf({Op::kAdd, Op::kAdd, Op::kSubtract, Op::kSubtract, Op::kMultiply,
                         Op::kMultiply, Op::kBitXor, Op::kBitOr, Op::kBitAnd});
  return Apply(c, op, {Operand(c, type, need), Operand(c, type, need)});
}

std::optional<Value> Unary(Context& c, Type type, const Need& need) {
  if (type.base == Base::kInt && c.Percent(50))
    return Call(c, c.OneOf({Builtin::kAbs, Builtin::kSign}), {Operand(c, type, need)});
  return Apply(c, c.OneOf({Op::kNegate, Op::kComplement}), {Operand(c, type, need)});
}

std::optional<Value> Shift(Context& c, Type type, const Need& need) {
  const Op op = c.OneOf({Op::kShiftLeft, Op::kShiftRight});
  if (c.Percent(50)) return ShiftBy(c, Operand(c, type, need), op, c.Between(1, type.bits - 1));
  return Apply(c, op, {Operand(c, type, need), FitBelow(c, Operand(c, kUint, need), type.bits)});
}

std::optional<Value> Division(Context& c, Type type, const Need& need) {
  const Op op = type.base == Base::kUint && c.Percent(50) ? Op::kRemainder : Op::kDivide;
  if (c.Percent(50)) return ApplyNumber(c, Operand(c, type, need), op, c.OneOf({3, 4, 7, 10, 100}));
  Value divisor = Operand(c, type, need);
  if (type.base == Base::kInt || c.Percent(50)) divisor = FitBelow(c, std::move(divisor), 64);
  return Apply(c, op, {Operand(c, type, need), ApplyNumber(c, std::move(divisor), Op::kBitOr, 1)});
}

std::optional<Value> Extreme(Context& c, Type type, const Need& need) {
  return Call(c, c.OneOf({Builtin::kMin, Builtin::kMax}),
              {Operand(c, type, need), Operand(c, type, need)});
}

std::optional<Value> OtherWidth(Context& c, Type type, const Need& need) {
  const Type from = WithRows(DrawSizedInteger(c), type.rows);
  return Construct(c, type, {Operand(c, from, need)});
}

// The same bits, in fewer or more parts.
std::optional<Value> Regroup(Context& c, Type type, const Need& need) {
  const int all = type.bits * type.rows;
  if (type.rows == 3 || all > 64 || all == 8) return std::nullopt;
  if (type.rows > 1) {
    return Call(c, type.bits == 8 ? Builtin::kUnpack8 : Builtin::kUnpack16,
                {Operand(c, Vector(type.base, 1, all), need)});
  }
  const int rows = all == 64 ? c.OneOf({2, 2, 4}) : 2;
  return Call(c, all == 64 ? Builtin::kPack64 : Builtin::kPack16,
              {Operand(c, Vector(type.base, rows, all / rows), need)});
}

std::optional<Value> Assembly(Context& c, Type type, const Need& need) {
  if (type.rows == 1) return Resize(c, Operand(c, WithRows(type, c.Between(2, 4)), need), 1);
  Operands parts;
  for (int i = 0; i < type.rows; ++i) parts.Add(Operand(c, WithRows(type, 1), need));
  return Construct(c, type, std::move(parts));
}

constexpr ValueRule kIntegerRules[] = {
    {30, Topic::kBasics, Arithmetic}, {4, Topic::kBasics, Unary},
    {12, Topic::kBasics, Shift},      {2, Topic::kBasics, Division},
    {7, Topic::kBasics, Extreme},     {6, Topic::kBasics, OtherWidth},
    {4, Topic::kBasics, Regroup},     {4, Topic::kBasics, Assembly},
    {4, Topic::kBools, Selection},    {6, Topic::kSubgroups, SubgroupOperation},
    {3, Topic::kStores, SlotLoad},
};

// The product of two leaves and a few sums fit in a half. In a double they fill both words.
Value FloatLeaf(Context& c, Type type, const Need& need) {
  if (std::optional<Value> known = WholeValue(c, type, need); known && c.Percent(50)) return *known;
  if (type.bits == 64 && c.Percent(40)) {
    const Type words = Vector(DrawIntegerBase(c), type.rows);
    return Construct(c, type, {Expression(c, words, need.Deeper())});
  }
  const Envelope envelope = type.bits == 16 ? Envelope{2, 3} : Envelope{32, 6};
  return Construct(
      c, type, {Fit(c, Expression(c, Vector(Base::kFloat, type.rows), need.Deeper()), envelope)});
}

Value FloatOperationOn(Context& c, Value a, const Need& need) {
  const Type type = a.type();
  switch (c.Between(0, 7)) {
    case 0:
    case 1: return Apply(c, Op::kMultiply, {std::move(a), Operand(c, type, need)});
    case 2:
    case 3:
      return Apply(c, c.OneOf({Op::kAdd, Op::kSubtract}), {std::move(a), Operand(c, type, need)});
    case 4:
      return Call(c, Builtin::kFma, {std::move(a), Operand(c, type, need), Operand(c, type, need)});
    case 5:
      return Call(c, c.OneOf({Builtin::kMin, Builtin::kMax}),
                  {std::move(a), Operand(c, type, need)});
    case 6: return Resize(c, WithModifiers(c, std::move(a), 100), type.rows);
    default:
      return Call(c,
                  c.OneOf({Builtin::kFloor, Builtin::kCeil, Builtin::kTrunc, Builtin::kRoundEven,
                           Builtin::kFract}),
                  {std::move(a)});
  }
}

// A saturating one is undefined if the products overflow by themselves, which those of bytes
// cannot.
Value DotProduct(Context& c, const Need& need) {
  const int kind = c.Between(0, 5);
  const bool saturates = kind >= 3;
  const int bits = saturates || c.Percent(60) ? 8 : 16;
  const int rows = c.Percent(80) ? 32 / bits : c.Between(2, 4);
  const Base first = kind % 3 == 1 ? Base::kUint : Base::kInt;
  Operands operands = {
      Operand(c, Vector(first, rows, bits), need),
      Operand(c, Vector(kind % 3 == 0 ? Base::kInt : Base::kUint, rows, bits), need)};
  if (saturates) operands.Add(Operand(c, Vector(first), need));
  return Call(c, static_cast<Builtin>(static_cast<int>(Builtin::kSignedDot) + kind),
              std::move(operands));
}

}  // namespace

Type DrawSizedInteger(Context& c) {
  const Base base = DrawIntegerBase(c);
  const int bits = c.OneOf({8, 16, 16, 64, 64});
  return Vector(base, DrawRows(c), bits);
}

Type DrawSizedType(Context& c) {
  if (c.Percent(70)) return DrawSizedInteger(c);
  const int bits = c.features.halves && c.Percent(60) ? 16 : 64;
  return Vector(Base::kFloat, DrawRows(c), bits);
}

Value SizedExpression(Context& c, Type type, const Need& need) {
  if (type.IsInteger()) {
    std::optional<Value> value;
    if (need.depth > 0) value = ApplyOne(c, kIntegerRules, type, need);
    return value ? *std::move(value) : IntegerLeaf(c, type, need);
  }
  if (need.depth <= 0) return FloatLeaf(c, type, need);
  const Value operand = Operand(c, type, need);
  Value result = FloatOperationOn(c, operand, need);
  return result.facts.IsExact() ? result : operand;
}

Value ToWords(Context& c, Value vector) {
  const Type type = vector.type();
  if (!type.IsSized()) return vector;
  const Type words = Vector(type.base, type.rows);
  if (type.bits < 64) return Construct(c, words, {std::move(vector)});
  if (type.base == Base::kFloat) {
    Value single = Construct(c, words, {vector});
    if (kExpressionEnvelope.Holds(single.facts) || !vector.facts.IsExact()) return single;
    const int grid = vector.facts.grid;
    if (grid > 0) vector = ApplyNumber(c, std::move(vector), Op::kMultiply, std::exp2(grid));
    return ToWords(c, Construct(c, Vector(Base::kInt, type.rows, 64), {std::move(vector)}));
  }
  if (type.rows == 1 && c.Percent(60)) return Call(c, Builtin::kUnpack32, {std::move(vector)});
  if (c.Percent(70))
    vector = ShiftBy(c, std::move(vector), Op::kShiftRight, c.OneOf({32, 32, 8, 16, 29}));
  return Construct(c, words, {std::move(vector)});
}

std::optional<Value> ThroughSizes(Context& c, Type type, const Need& need) {
  Type sized = DrawSizedType(c);
  if (type.base == Base::kBool) {
    sized = WithRows(sized, type.rows);
    const Op op = c.OneOf({Op::kLess, Op::kLess, Op::kGreaterEqual, Op::kGreater, Op::kNotEqual});
    Value left = Operand(c, sized, need);
    return Compare(c, op, std::move(left), Operand(c, sized, need));
  }
  if (c.Percent(8)) return ToType(c, DotProduct(c, need), type);
  Value value = Expression(c, sized, need);
  if (sized.IsInteger() && sized.bits * sized.rows == 32 && c.Percent(50))
    value = Call(c, Builtin::kPack32, {std::move(value)});
  return ToType(c, std::move(value), type);
}

}  // namespace wavediff::fuzz
