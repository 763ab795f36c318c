// The rules that serve every type, and the choice between them and the others.
#include "fuzz/generator/expressions.h"

namespace wavediff::fuzz {
namespace {

std::optional<Value> OwnOperation(Context& c, Type type, const Need& need) {
  if (type.base == Base::kFloat) return FloatOperation(c, type, need);
  return type.IsInteger() ? IntegerOperation(c, type, need) : BoolOperation(c, type, need);
}

std::optional<Value> Conversion(Context& c, Type type, const Need& need) {
  const Base from = DrawBase(c);
  if (from == type.base) return std::nullopt;
  return ToBase(c, Expression(c, Vector(from, type.rows), need.Deeper()), type.base);
}

// Its parts may differ in uniformity and in their modifiers.
std::optional<Value> Assembly(Context& c, Type type, const Need& need) {
  if (type.rows == 1) return std::nullopt;
  Operands parts;
  for (int left = type.rows; left > 0;) {
    const int rows = c.Percent(70) ? 1 : c.Between(1, std::min(left, type.rows - 1));
    Need part = need.Deeper();
    if (c.Percent(25)) part.spread = std::min(part.spread, Spread::kUniform);
    parts.Add(Expression(c, Vector(type.base, rows), part));
    left -= rows;
  }
  return Construct(c, type, std::move(parts));
}

std::optional<Value> Extraction(Context& c, Type type, const Need& need) {
  if (type.rows > 1 || !c.features.dynamic_local_indexing) return std::nullopt;
  const int rows = c.Between(2, 4);
  return Apply(c, Op::kIndex,
               {Expression(c, Vector(type.base, rows), need.Deeper()), Index(c, rows, need)});
}

constexpr ValueRule kRules[] = {
    {60, Topic::kBasics, OwnOperation},  {5, Topic::kBasics, Conversion},
    {5, Topic::kBools, Selection},       {12, Topic::kBasics, Assembly},
    {1, Topic::kAggregates, Extraction}, {6, Topic::kDerivatives, Derivative},
    {6, Topic::kTextures, ExactSample},  {6, Topic::kSubgroups, SubgroupOperation},
    {3, Topic::kStores, SlotLoad},       {9, Topic::kSizes, ThroughSizes},
    {3, Topic::kImages, ShapedSample},   {1, Topic::kImages, CanvasLoad},
};

Value Aggregate(Context& c, Type type, const Need& need) {
  if (c.Percent(25)) {
    if (std::optional<Value> copy = WholeValue(c, type, need)) return *std::move(copy);
  }
  const size_t count = type.IsArray() ? type.sizes[0] : c.program.structs[type.id].members.size();
  Operands parts;
  for (size_t i = 0; i < count; ++i) {
    const Type part = type.IsArray() ? ElementOf(type) : c.program.structs[type.id].members[i].type;
    if (!part.IsVector()) {
      parts.Add(Expression(c, part, need.Deeper()));
    } else if (c.Percent(count > 8 ? 75 : 20)) {
      parts.Add(LiteralValue(c, part));
    } else {
      parts.Add(Fit(c, Leaf(c, part, need.Deeper()), kAssignedEnvelope));
    }
  }
  return Construct(c, type, std::move(parts));
}

Type DrawStruct(Context& c) {
  for (size_t id = 0; id < c.program.structs.size(); ++id) {
    const Struct& known = c.program.structs[id];
    if (!known.is_block && known.name.starts_with("Record") && c.Percent(60)) return StructType(id);
  }
  std::vector<Variable> members(c.Between(2, 3));
  for (size_t i = 0; i < members.size(); ++i) {
    members[i].name = std::string(1, static_cast<char>('a' + i));
    members[i].type = c.Percent(12) ? DrawAggregateType(c) : DrawVectorType(c);
  }
  c.program.structs.push_back({c.FreshName("Record"), false, std::move(members)});
  return StructType(c.program.structs.size() - 1);
}

}  // namespace

Need DrawNeed(Context& c, Spread spread) {
  if (c.Percent(c.mix.uniform_percent)) spread = std::min(spread, Spread::kUniform);
  const int depth = c.Percent(15) ? 0 : c.Between(1, c.mix.expression_depth);
  return {spread, /*in_helpers=*/c.Percent(40), depth};
}

Base DrawBase(Context& c) {
  const int integers = 1 + 2 * c.mix.Factor(Topic::kIntegers);
  const int weights[] = {c.mix.Factor(Topic::kBools), integers / 2 + 1, integers / 2 + 1,
                         2 + 3 * c.mix.Factor(Topic::kFloats)};
  return static_cast<Base>(static_cast<size_t>(Base::kBool) + *c.Weighted(weights));
}

Base DrawIntegerBase(Context& c) { return c.OneOf({Base::kInt, Base::kUint}); }

Type DrawVectorType(Context& c) {
  const Base base = DrawBase(c);
  const int percent = c.mix.vector_percent / (base == Base::kFloat  ? 1
                                              : base == Base::kBool ? 6
                                                                    : 2);
  return Vector(base, c.Percent(percent) ? c.Between(2, 4) : 1);
}

Type DrawAggregateType(Context& c) {
  if (c.Percent(35)) return c.Percent(20) ? ArrayOf(DrawStruct(c), 2) : DrawStruct(c);
  if (c.Percent(12)) return ArrayOf(Vector(DrawBase(c)), c.Between(12, 40));
  const Type element = DrawVectorType(c);
  const Type array = ArrayOf(element, c.Between(2, element.rows == 1 ? 6 : 4));
  return c.Percent(8) ? ArrayOf(array, 2) : array;
}

Value WithModifiers(Context& c, Value value, int percent) {
  if (value.expr.op == Op::kLiteral || !c.Percent(percent)) return value;
  const int kind = c.Between(0, 2);
  if (kind > 0) value = Call(c, Builtin::kAbs, {std::move(value)});
  return kind < 2 ? Apply(c, Op::kNegate, {std::move(value)}) : value;
}

Value Expression(Context& c, Type type, const Need& need) {
  if (type.IsMatrix()) return MatrixValue(c, type, need);
  if (type.IsSized()) return SizedExpression(c, type, need);
  if (!type.IsVector()) return Aggregate(c, type, need);
  std::optional<Value> value;
  if (need.depth > 0) value = ApplyOne(c, kRules, type, need);
  if (!value) value = Leaf(c, type, need);
  if (type.base != Base::kFloat) return *std::move(value);
  return WithModifiers(c, Fit(c, *std::move(value), kExpressionEnvelope), c.mix.modifier_percent);
}

std::optional<Value> Selection(Context& c, Type type, const Need& need) {
  if (c.Percent(30)) {
    return Call(c, Builtin::kMix,
                {Expression(c, type, need.Deeper()), Expression(c, type, need.Deeper()),
                 Expression(c, Vector(Base::kBool, type.rows), need.Deeper())});
  }
  Value condition = Expression(c, kBool, need.ForHelpers());
  const FrameScope arms(c, {.spread = condition.facts.spread});
  return Apply(c, Op::kSelect,
               {std::move(condition), Expression(c, type, need.Deeper()),
                Expression(c, type, need.Deeper())});
}

Value VaryingExpression(Context& c, Type type, const Need& need) {
  constexpr int kAttempts = 5;
  for (int attempt = 1;; ++attempt) {
    Value value = Expression(c, type, need);
    if (value.facts.spread == need.spread || attempt == kAttempts) return value;
  }
}

Value Condition(Context& c, Spread spread) {
  const bool has_focus = c.focus && c.IsInFocus(c.focus->id);
  if (c.Percent(!has_focus ? 45 : c.program.variables[c.focus->id].type == kBool ? 85 : 0)) {
    // A bool made earlier carries a lane mask across the control flow in between.
    std::optional<Value> known = WholeValue(c, kBool, {spread, true, 0});
    if (known && (has_focus || known->facts.spread >= std::min(spread, Spread::kQuad))) {
      return c.Percent(30) ? Apply(c, Op::kNot, {*std::move(known)}) : *std::move(known);
    }
  }
  return VaryingExpression(c, kBool, {spread, true, c.Percent(75) ? 1 : 2});
}

Value Index(Context& c, uint32_t count, const Need& need) {
  count = std::min(count, 1U << 16);
  if (count == 1 || need.depth < 0 || c.Percent(need.depth == 0 ? 55 : 12)) {
    return Constant(Base::kInt, c.random.Below(count));
  }
  // An array in an index has a constant index, or expressions would be little but indices.
  Need index_need = {need.spread, true, need.depth > 1 ? need.depth - 1 : -1};
  if (c.Percent(40)) index_need.spread = std::min(need.spread, Spread::kUniform);
  Value index = Expression(c, Vector(DrawIntegerBase(c)), index_need);
  if (count < 8 || c.Percent(count > 16 ? 20 : 60)) return FitBelow(c, std::move(index), count);
  // A window at a constant distance, which a compiler can fold into the load.
  const int width = count > 16 ? 8 : 4;
  const int start = c.Between(c.Percent(50) ? 1 : count * 3 / 4 - width, count - width);
  index = FitBelow(c, std::move(index), width);
  if (c.Percent(55)) return ApplyNumber(c, std::move(index), Op::kAdd, start);
  const int above = (start / width + c.Between(1, 3)) * width;
  index = ApplyNumber(c, std::move(index), Op::kBitOr, above);
  return ApplyNumber(c, std::move(index), Op::kSubtract, above - start);
}

Type VectorOrScalar(Context& c, Type type) { return c.Percent(25) ? Vector(type.base) : type; }

Value ToType(Context& c, Value vector, Type type) {
  if (vector.type() == type && type.IsSized()) return vector;
  if (type.IsSized())
    return Construct(c, type, {ToType(c, std::move(vector), Vector(type.base, type.rows))});
  vector = ToWords(c, std::move(vector));
  if (vector.type().rows < type.rows) {
    return Resize(c, ToBase(c, std::move(vector), type.base), type.rows);
  }
  return ToBase(c, Resize(c, std::move(vector), type.rows), type.base);
}

}  // namespace wavediff::fuzz
