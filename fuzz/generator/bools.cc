// Comparisons that tend to split the lanes, and the logic that combines them.
#include "fuzz/generator/expressions.h"

namespace wavediff::fuzz {
namespace {

Base DrawNumberBase(Context& c) {
  const Base base = DrawBase(c);
  return base == Base::kBool ? Base::kFloat : base;
}

Op DrawOrdering(Context& c) {
  return c.OneOf({Op::kLess, Op::kGreater, Op::kLessEqual, Op::kGreaterEqual});
}

std::optional<Value> Comparison(Context& c, Type type, const Need& need) {
  const Type compared = Vector(DrawNumberBase(c), type.rows);
  Value left = Expression(c, compared, need.Deeper());
  Value right = c.Percent(50) ? Threshold(c, left) : Expression(c, compared, need.Deeper());
  const Op op = c.Percent(8) ? c.OneOf({Op::kEqual, Op::kNotEqual}) : DrawOrdering(c);
  return Compare(c, op, std::move(left), std::move(right));
}

std::optional<Value> BitTest(Context& c, Type type, const Need& need) {
  const Type tested = Vector(DrawIntegerBase(c), type.rows);
  const int mask = c.OneOf({1, 1, 2, 3, 3, 4});
  Value bits = ApplyNumber(c, Expression(c, tested, need.Deeper()), Op::kBitAnd, mask);
  const Op op = c.OneOf({Op::kEqual, Op::kNotEqual, Op::kNotEqual});
  return Compare(c, op, std::move(bits), Constant(tested.base, c.Between(0, 3) & mask));
}

std::optional<Value> Logic(Context& c, Type type, const Need& need) {
  if (type.rows > 1) return std::nullopt;
  const Op op = c.OneOf({Op::kAnd, Op::kAnd, Op::kAnd, Op::kOr, Op::kOr, Op::kXor, Op::kEqual});
  Value left = Expression(c, kBool, need.ForHelpers());
  // The right operand runs only in the lanes that the left one has not decided.
  const FrameScope right(c, {.spread = left.facts.spread});
  return Apply(c, op, {std::move(left), Expression(c, kBool, need.Deeper())});
}

std::optional<Value> Negation(Context& c, Type type, const Need& need) {
  Value operand = Expression(c, type, c.Percent(50) ? need : need.Deeper());
  if (type.rows > 1) return Call(c, Builtin::kNot, {std::move(operand)});
  return Apply(c, Op::kNot, {std::move(operand)});
}

std::optional<Value> AnyOrAll(Context& c, Type type, const Need& need) {
  if (type.rows > 1) return std::nullopt;
  if (c.Percent(25)) {
    const Type pair = Vector(Base::kBool, 2);
    const Op op = c.OneOf({Op::kEqual, Op::kNotEqual});
    return Apply(c, op, {*Comparison(c, pair, need), Expression(c, pair, need.Deeper())});
  }
  const Builtin builtin = c.OneOf({Builtin::kAny, Builtin::kAll});
  return Call(c, builtin, {*Comparison(c, Vector(Base::kBool, c.Between(2, 3)), need)});
}

// Both are always false here, so each is paired with something that is not.
std::optional<Value> Classification(Context& c, Type type, const Need& need) {
  if (type.rows > 1 || c.Percent(70)) return std::nullopt;
  const Builtin builtin = c.OneOf({Builtin::kIsnan, Builtin::kIsinf});
  return Apply(c, Op::kXor,
               {Call(c, builtin, {Expression(c, kFloat, need.Deeper())}),
                Expression(c, kBool, need.Deeper())});
}

std::optional<Value> IsHelper(Context& c, Type type, const Need& need) {
  if (type.rows > 1 || need.spread < Spread::kLane || !c.HasHelpers()) return std::nullopt;
  return c.Percent(50) ? HelperQuery(c) : Apply(c, Op::kNot, {HelperQuery(c)});
}

constexpr ValueRule kRules[] = {
    {24, Topic::kBasics, Comparison}, {14, Topic::kBasics, BitTest},
    {14, Topic::kBools, Logic},       {4, Topic::kBools, Negation},
    {2, Topic::kBools, AnyOrAll},     {1, Topic::kBits, Classification},
    {3, Topic::kDemote, IsHelper},
};

}  // namespace

std::optional<Value> BoolOperation(Context& c, Type type, const Need& need) {
  return ApplyOne(c, kRules, type, need);
}

Value HelperQuery(Context& c) {
  if (c.asks_helpers_plainly) return Read(c, c.BuiltinVariable("gl_HelperInvocation"));
  return Call(c, Builtin::kHelperInvocation, {});
}

}  // namespace wavediff::fuzz
