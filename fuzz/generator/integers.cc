// Integer arithmetic. It may wrap, but no shift, divisor or bit field is out of range.
#include "fuzz/generator/expressions.h"
#include "fuzz/generator/names.h"

namespace wavediff::fuzz {
namespace {

Value Operand(Context& c, Type type, const Need& need) {
  return Expression(c, type, need.Deeper());
}

Value Second(Context& c, Type type, const Need& need) {
  return c.Percent(28) ? LiteralValue(c, type) : Operand(c, type, need);
}

// A scalar below `count`: a literal as often as not.
Value Amount(Context& c, Base base, uint32_t count, const Need& need) {
  if (c.Percent(55)) return Constant(base, c.Between(1, c.Percent(60) ? 4 : count - 1));
  return FitBelow(c, Operand(c, Vector(base), need), count);
}

// Its high bits are all alike, so a compiler may choose a narrower operation for it. It often lies
// at an end of its range.
Value Narrowed(Context& c, Type type, const Need& need) {
  if (c.Percent(20)) return Splat(c, type, NumberOf(Literal(type.base, ~c.random.Below(4))));
  Value value = Operand(c, type, need);
  if (c.Percent(75))
    value = ApplyNumber(c, std::move(value), Op::kShiftLeft, c.OneOf({16, 24, 30, 31, 31}));
  return ApplyNumber(c, std::move(value), Op::kShiftRight, c.OneOf({7, 8, 8, 8, 9, 16, 24}));
}

Value PerhapsNarrowed(Context& c, Type type, const Need& need, int percent) {
  return c.Percent(percent) ? Narrowed(c, type, need) : Operand(c, type, need);
}

std::optional<Value> Arithmetic(Context& c, Type type, const Need& need) {
  const Op op = c.OneOf({Op::kAdd, Op::kAdd, Op::kAdd, Op::kSubtract, Op::kSubtract, Op::kMultiply,
                         Op::kMultiply, Op::kBitXor, Op::kBitXor, Op::kBitOr, Op::kBitAnd});
  if (c.Percent(10)) return Apply(c, op, {LiteralValue(c, type), Operand(c, type, need)});
  return Apply(c, op,
               {PerhapsNarrowed(c, type, need, 4), Second(c, VectorOrScalar(c, type), need)});
}

// The same few values meet again and again, which is what a compiler's identities look for.
std::optional<Value> Tangle(Context& c, Type type, const Need& need) {
  Need plain = need;
  plain.depth = 0;
  std::vector<Value> terms = {Second(c, type, plain), VaryingExpression(c, type, plain)};
  if (c.Percent(50)) terms.push_back(VaryingExpression(c, type, plain));
  const bool is_logic = c.Percent(70);
  for (int steps = c.Between(3, 5); steps > 0; --steps) {
    const Op op = is_logic || c.Percent(50)
                      ? c.OneOf({Op::kBitAnd, Op::kBitOr, Op::kBitXor, Op::kBitXor})
                      : c.OneOf({Op::kAdd, Op::kSubtract});
    Value other = terms[c.random.Below(terms.size() - 1)];
    if (c.Percent(15)) other = Apply(c, Op::kComplement, {std::move(other)});
    if (!is_logic && c.Percent(30)) {
      const Op shift = c.OneOf({Op::kShiftLeft, Op::kShiftRight});
      other = ApplyNumber(c, std::move(other), shift, c.OneOf({1, 3, 8, 16, 24, 31}));
    }
    terms.push_back(Apply(c, op, {terms.back(), std::move(other)}));
  }
  return terms.back();
}

std::optional<Value> Unary(Context& c, Type type, const Need& need) {
  if (type.base == Base::kInt && c.Percent(40)) {
    const Builtin builtin = c.OneOf({Builtin::kAbs, Builtin::kAbs, Builtin::kSign});
    return Call(c, builtin, {*Arithmetic(c, type, need)});
  }
  const Op op = c.OneOf({Op::kNegate, Op::kComplement});
  return Apply(c, op, {Operand(c, type, need)});
}

std::optional<Value> Shift(Context& c, Type type, const Need& need) {
  const Op op = c.OneOf({Op::kShiftLeft, Op::kShiftRight});
  // Most integers are small, and a long way to the right would leave nothing of them.
  const uint32_t count = op == Op::kShiftRight && c.Percent(70) ? 5 : 32;
  return Apply(c, op, {Operand(c, type, need), Amount(c, type.base, count, need)});
}

std::optional<Value> Division(Context& c, Type type, const Need& need) {
  const Op op = c.OneOf({Op::kDivide, Op::kRemainder});
  Value dividend = PerhapsNarrowed(c, type, need, 50);
  if (op == Op::kRemainder && dividend.facts.low < 0) {
    dividend = ApplyNumber(c, std::move(dividend), Op::kBitAnd, INT32_MAX);
  }
  if (c.Percent(50)) {
    const bool is_negative = type.base == Base::kInt && op == Op::kDivide && c.Percent(25);
    const int divisor = c.OneOf({2, 3, 4, 5, 7, 10, 255});
    return ApplyNumber(c, std::move(dividend), op, is_negative ? -divisor : divisor);
  }
  Value divisor = Operand(c, VectorOrScalar(c, type), need);
  if (op == Op::kDivide && dividend.facts.low < 0 && dividend.facts.low > INT32_MIN &&
      c.Percent(60)) {
    divisor = ApplyNumber(c, FitBelow(c, std::move(divisor), 4), Op::kSubtract, 4);
    return Apply(c, op, {std::move(dividend), std::move(divisor)});
  }
  if (type.base == Base::kInt || c.Percent(50)) divisor = FitBelow(c, std::move(divisor), 8);
  return Apply(
      c, op,
      {std::move(dividend), ApplyNumber(c, std::move(divisor), Op::kBitOr, c.Between(1, 2))});
}

std::optional<Value> Extreme(Context& c, Type type, const Need& need) {
  if (c.Percent(25)) {
    const int low = c.Between(type.base == Base::kInt ? -4 : 1, 4);
    return Call(c, Builtin::kClamp,
                {Operand(c, type, need), Constant(type.base, low),
                 Constant(type.base, low + c.Between(3, 12))});
  }
  const Builtin builtin = c.OneOf({Builtin::kMin, Builtin::kMax});
  return Call(c, builtin, {Operand(c, type, need), Operand(c, VectorOrScalar(c, type), need)});
}

std::optional<Value> BitCount(Context& c, Type type, const Need& need) {
  if (!c.features.bitfield) return std::nullopt;
  const Builtin builtin = c.OneOf(
      {Builtin::kBitCount, Builtin::kFindLsb, Builtin::kFindMsb, Builtin::kBitfieldReverse});
  return ToBase(c, Call(c, builtin, {Operand(c, Vector(DrawIntegerBase(c), type.rows), need)}),
                type.base);
}

std::optional<Value> BitField(Context& c, Type type, const Need& need) {
  if (!c.features.bitfield) return std::nullopt;
  const bool inserts = c.Percent(45);
  Operands operands = {PerhapsNarrowed(c, type, need, 30)};
  if (inserts) operands.Add(Second(c, type, need));
  // A field may be empty, or the whole word.
  const bool is_whole = c.Percent(25);
  operands.Add(is_whole ? Constant(Base::kInt, 0) : Amount(c, Base::kInt, c.OneOf({5, 16}), need));
  Value width = Amount(c, Base::kInt, 16, need);
  if (is_whole) width = Apply(c, Op::kSubtract, {Constant(Base::kInt, 32), std::move(width)});
  operands.Add(std::move(width));
  return Call(c, inserts ? Builtin::kBitfieldInsert : Builtin::kBitfieldExtract,
              std::move(operands));
}

// The bits of a zero depend on its sign, so the floats are kept away from it.
Value NonZeroFloats(Context& c, int rows, const Need& need, Envelope envelope) {
  return NonZero(c, Operand(c, Vector(Base::kFloat, rows), need), envelope);
}

std::optional<Value> FloatBits(Context& c, Type type, const Need& need) {
  const bool is_signed = type.base == Base::kInt;
  return Call(c, is_signed ? Builtin::kFloatBitsToInt : Builtin::kFloatBitsToUint,
              {NonZeroFloats(c, type.rows, need, kVariableEnvelope)});
}

std::optional<Value> Packing(Context& c, Type type, const Need& need) {
  if (type.rows > 1) return std::nullopt;
  const Builtin builtin =
      c.OneOf({Builtin::kPackHalf2x16, Builtin::kPackUnorm2x16, Builtin::kPackSnorm2x16,
               Builtin::kPackUnorm4x8, Builtin::kPackSnorm4x8});
  if (builtin == Builtin::kPackHalf2x16 && !c.features.half_packing) return std::nullopt;
  const int rows = InfoOf(builtin).name.ends_with("4x8") ? 4 : 2;
  // An odd multiple of 1/128 never scales to a half, which could round either way.
  return ToBase(c, Call(c, builtin, {NonZeroFloats(c, rows, need, {2, 6})}), type.base);
}

// The compiler reads it from the buffer's descriptor.
std::optional<Value> RuntimeLength(Context& c, Type type, const Need& need) {
  for (const VariableId id : c.sources) {
    const Type block = c.program.variables[id].type;
    if (block.base != Base::kStruct || !c.Percent(30)) continue;
    const std::vector<Variable>& members = c.program.structs[block.id].members;
    const bool is_varying =
        IsWrittenMember(members.back().name) && (need.spread < Spread::kLane || need.in_helpers);
    if (members.back().type.sizes[0] != kUnsized || is_varying) continue;
    Value array = Member(c, Descriptor(c, id, need), members.size() - 1);
    return ToType(c, Apply(c, Op::kLength, {std::move(array)}), type);
  }
  return std::nullopt;
}

constexpr ValueRule kRules[] = {
    {40, Topic::kBasics, Arithmetic}, {3, Topic::kIntegers, Unary},
    {6, Topic::kIntegers, Shift},     {4, Topic::kIntegers, Division},
    {4, Topic::kIntegers, Extreme},   {4, Topic::kBits, BitCount},
    {4, Topic::kBits, BitField},      {2, Topic::kBits, FloatBits},
    {2, Topic::kBits, Packing},       {1, Topic::kTables, RuntimeLength},
    {4, Topic::kBits, Tangle},
};

}  // namespace

std::optional<Value> IntegerOperation(Context& c, Type type, const Need& need) {
  return ApplyOne(c, kRules, type, need);
}

}  // namespace wavediff::fuzz
