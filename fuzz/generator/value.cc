#include "fuzz/generator/value.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "fuzz/generator/inference.h"
#include "glsl/typing.h"

namespace wavediff::fuzz {
namespace {

Value Build(Context& c, Op op, uint32_t detail, Operands operands, Type type = {}) {
  Expr expr = {op, type, detail, std::move(operands.exprs)};
  expr.type = *ResolveType(c.program, expr);
  const Facts facts = Infer(c.program, expr, operands.facts, c.HasHelpers());
  return {std::move(expr), facts};
}

// Times 2^exponent.
Value Scale(Context& c, Value value, int exponent) {
  if (exponent == 0) return value;
  const double factor = std::exp2(exponent);
  if (value.expr.op != Op::kMultiply || value.expr.operands[1].op != Op::kLiteral) {
    return ApplyNumber(c, std::move(value), Op::kMultiply, factor);
  }
  Expr& literal = value.expr.operands[1];
  literal = Number(Base::kFloat, NumberOf(literal) * factor);
  value.facts = DependingOn(Product(value.facts, ExactNumber(factor)), value.facts);
  if (NumberOf(literal) == 1) value.expr = Expr(std::move(value.expr.operands[0]));
  return value;
}

// How many halvings bring the value down to the magnitude; negative if it has room to grow.
int Excess(const Value& value, double magnitude) {
  return static_cast<int>(
      std::ceil(std::log2(std::max(value.facts.Magnitude(), 0x1p-20) / magnitude)));
}

Value FitGrid(Context& c, Value value, Envelope envelope) {
  const int surplus = value.facts.grid - envelope.grid;
  if (surplus <= 0) return value;
  const int room = -Excess(value, envelope.magnitude);
  if (surplus <= room) return Scale(c, std::move(value), surplus);
  const int kept = std::min(envelope.grid, c.Between(3, 6));
  const Builtin rounding = c.OneOf(
      {Builtin::kFloor, Builtin::kFloor, Builtin::kCeil, Builtin::kTrunc, Builtin::kRoundEven});
  return Scale(c, Call(c, rounding, {Scale(c, std::move(value), kept)}), -kept);
}

Value FloatToInteger(Context& c, Value value, Base base, int fraction_bits) {
  const int rows = value.type().rows;
  const Base first = value.facts.low >= 0 ? base : Base::kInt;
  value = Construct(c, Vector(first, rows), {Scale(c, std::move(value), fraction_bits)});
  return ToBase(c, std::move(value), base);
}

Value IntegerToFloat(Context& c, Value value) {
  const Type type = Vector(Base::kFloat, value.type().rows);
  if (value.facts.Magnitude() > 64) {
    value = FitBelow(c, std::move(value), c.OneOf({8, 16, 16, 64}));
    if (value.base() == Base::kInt && c.Percent(30)) {
      value = ApplyNumber(c, std::move(value), Op::kSubtract, c.Between(1, 7));
    }
  }
  return Scale(c, Construct(c, type, {std::move(value)}), c.OneOf({0, -2, -3}));
}

}  // namespace

void Operands::Add(Value value) {
  exprs.push_back(std::move(value.expr));
  facts.push_back(value.facts);
}

Value Constant(Base base, double number) {
  return {Number(base, number), base == Base::kFloat ? ExactNumber(number) : Range(number, number)};
}

Value Splat(Context& c, Type type, double number) {
  Value scalar = Constant(type.base, number);
  return type.IsScalar() ? scalar : Construct(c, type, {std::move(scalar)});
}

Value Read(Context& c, VariableId variable) {
  Facts facts = c.facts[variable];
  facts.live_only = facts.live_only && c.HasHelpers();
  return {NameOf(c.program, variable), facts};
}

Value Apply(Context& c, Op op, Operands operands) { return Build(c, op, 0, std::move(operands)); }

Value ApplyNumber(Context& c, Value value, Op op, double number) {
  Value constant = Splat(c, Vector(value.base(), 1, value.type().bits), number);
  return Apply(c, op, {std::move(value), std::move(constant)});
}

Value Call(Context& c, Builtin builtin, Operands operands) {
  return Build(c, Op::kBuiltin, static_cast<uint32_t>(builtin), std::move(operands));
}

Value Construct(Context& c, Type type, Operands operands) {
  return Build(c, Op::kConstruct, 0, std::move(operands), type);
}

Value Member(Context& c, Value whole, size_t member) {
  return Build(c, Op::kMember, static_cast<uint32_t>(member), {std::move(whole)});
}

Value Swizzle(Context& c, Value vector, std::span<const int> components) {
  constexpr int kInOrder[] = {0, 1, 2, 3};
  if (std::ranges::equal(components, std::span(kInOrder, vector.type().rows))) return vector;
  return Build(c, Op::kSwizzle, PackSwizzle(components), {std::move(vector)});
}

Value Component(Context& c, Value vector, int component) {
  return Swizzle(c, std::move(vector), {&component, 1});
}

Value Resize(Context& c, Value vector, int count) {
  const int rows = vector.type().rows;
  if (rows == count && (rows == 1 || c.Percent(75))) return vector;
  if (rows == 1) {
    const Type type = WithRows(vector.type(), count);
    return Construct(c, type, {std::move(vector)});
  }
  std::array<int, 4> components = {0, 1, 2 % rows, 3 % rows};
  const int pool = std::max(rows, count);
  for (int i = 0; i < count; ++i) std::swap(components[i], components[c.Between(i, pool - 1)]);
  return Swizzle(c, std::move(vector), std::span(components).first(count));
}

Stmt Assign(Expr target, Expr value, Op op) {
  const bool is_plain = op == Op::kAssign;
  Expr assignment = {
      is_plain ? op : Op::kUpdate, target.type, is_plain ? 0 : static_cast<uint32_t>(op), {}};
  assignment.operands.reserve(2);
  assignment.operands.push_back(std::move(target));
  assignment.operands.push_back(std::move(value));
  return Statement(StmtKind::kExpression, std::move(assignment));
}

Value Fit(Context& c, Value value, Envelope envelope) {
  if (value.base() != Base::kFloat || envelope.Holds(value.facts)) return value;
  value = FitGrid(c, std::move(value), envelope);
  const int excess = Excess(value, envelope.magnitude);
  if (excess <= 0) return value;
  const int spare = envelope.grid - value.facts.grid;
  // Bounds are generous, so scaling down by much would leave values that are all close to 0.
  if (excess <= std::min(spare, 3)) return Scale(c, std::move(value), -excess);
  if (envelope.magnitude >= 4 && c.Percent(40)) {
    const double limit = std::exp2(std::floor(std::log2(envelope.magnitude)));
    return Call(c, Builtin::kClamp,
                {std::move(value), Constant(Base::kFloat, -limit), Constant(Base::kFloat, limit)});
  }
  // The fraction of a whole number would be 0.
  const int shift = std::min(spare, value.facts.grid < 3 ? 4 - value.facts.grid : 2);
  return Call(c, Builtin::kFract, {Scale(c, std::move(value), -shift)});
}

Value NonZero(Context& c, Value value, Envelope envelope) {
  return ApplyNumber(c, Fit(c, std::move(value), envelope), Op::kAdd,
                     std::exp2(-envelope.grid - 1));
}

Value FitBelow(Context& c, Value integer, uint32_t count) {
  if (integer.facts.Within(0, count - 1)) return integer;
  if (!std::has_single_bit(count) && integer.facts.low >= 0 && c.Percent(50)) {
    return ApplyNumber(c, std::move(integer), Op::kRemainder, count);
  }
  const Base base = integer.base();
  const bool is_cut = !std::has_single_bit(count) && c.Percent(50);
  const uint32_t mask = (is_cut ? std::bit_ceil(count) : std::bit_floor(count)) - 1;
  integer = ApplyNumber(c, std::move(integer), Op::kBitAnd, mask);
  if (!is_cut) return integer;
  return Call(c, Builtin::kMin, {std::move(integer), Constant(base, count - 1)});
}

Value FitBetween(Context& c, Value value, double low, double high) {
  if (value.facts.Within(low, high)) return value;
  const bool is_signed = low <= -1 && high >= 1;
  value = Fit(c, std::move(value), {is_signed ? std::min(-low, high) : high - low, 10});
  if (value.facts.Within(low, high)) return value;
  if (value.facts.low < 0) value = Call(c, Builtin::kAbs, {std::move(value)});
  return low == 0 ? value : ApplyNumber(c, std::move(value), Op::kAdd, low);
}

Value ToBase(Context& c, Value value, Base base) {
  const Base from = value.base();
  if (from == base) return value;
  if (base == Base::kBool) {
    if (from != Base::kFloat && value.facts.Magnitude() > 16) {
      value = FitBelow(c, std::move(value), c.OneOf({2, 4, 8}));
    }
    Value threshold = Threshold(c, value);
    return Compare(c, c.OneOf({Op::kLess, Op::kGreaterEqual}), std::move(value),
                   std::move(threshold));
  }
  if (from == Base::kFloat) {
    const int fraction_bits = std::clamp(value.facts.grid, 0, 3);
    return FloatToInteger(c, std::move(value), base, fraction_bits);
  }
  if (base == Base::kFloat && from != Base::kBool) return IntegerToFloat(c, std::move(value));
  const Type type = Vector(base, value.type().rows);
  return Construct(c, type, {std::move(value)});
}

Value ToBits(Context& c, Value value) {
  if (value.base() != Base::kFloat) return ToBase(c, std::move(value), Base::kUint);
  const int fraction_bits = std::max(value.facts.grid, 0);
  return FloatToInteger(c, std::move(value), Base::kUint, fraction_bits);
}

Value Threshold(Context& c, const Value& value) {
  const Facts& facts = value.facts;
  if (value.base() != Base::kFloat) {
    const double low = std::max(facts.low, std::min(facts.high - 1, 0.0));
    const int width = static_cast<int>(std::clamp(facts.high - low, 1.0, 12.0));
    return Constant(value.base(), std::min(low + c.Between(1, width), AnyOf(value.base()).high));
  }
  // Values gather near 0, however wide their bounds are.
  const double low = std::max(facts.low, std::min(facts.high - 2, -1.0));
  const double high = std::min(facts.high, low + (facts.low > 0 ? 16 : 2));
  const double share = c.Between(2, 6) / 8.0;
  return Constant(Base::kFloat, std::round((low + (high - low) * share) * 8) / 8);
}

Value Compare(Context& c, Op op, Value left, Value right) {
  const int rows = left.type().rows;
  if (rows == 1) return Apply(c, op, {std::move(left), std::move(right)});
  // By Op, from kLess on.
  constexpr Builtin kComparisons[] = {Builtin::kLessThan,      Builtin::kGreaterThan,
                                      Builtin::kLessThanEqual, Builtin::kGreaterThanEqual,
                                      Builtin::kEqual,         Builtin::kNotEqual};
  return Call(c, kComparisons[static_cast<int>(op) - static_cast<int>(Op::kLess)],
              {std::move(left), Resize(c, std::move(right), rows)});
}

}  // namespace wavediff::fuzz
