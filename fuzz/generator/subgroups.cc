// Subgroup operations whose results do not depend on whether helper lanes take part.
#include <bit>

#include "fuzz/generator/expressions.h"

namespace wavediff::fuzz {
namespace {

// The order of the arithmetic operations in each group of built-in functions.
enum class Arithmetic : uint8_t { kAdd, kMul, kMin, kMax, kAnd, kOr, kXor };

// Helpers get no defined result, so where there are any the user must not need one.
bool MayCrossLanes(const Context& c, const Need& need, Spread result) {
  return c.at.HasKnownLanes() && need.spread >= result && !(c.HasHelpers() && need.in_helpers);
}

Value PerLane(Context& c, Type type, const Need& need) {
  return VaryingExpression(c, type, {Spread::kLane, false, need.depth - 1});
}

// False in helpers.
Value LivePredicate(Context& c, const Need& need) {
  if (!c.HasHelpers()) return PerLane(c, kBool, need);
  Value live = Apply(c, Op::kNot, {HelperQuery(c)});
  const FrameScope right(c, {.spread = Spread::kLane});
  return Apply(c, Op::kAnd, {std::move(live), PerLane(c, kBool, need)});
}

double Identity(Arithmetic operation, Base base) {
  const Facts range = AnyAssigned(base);
  switch (operation) {
    case Arithmetic::kMul: return 1;
    case Arithmetic::kMin: return range.high;
    case Arithmetic::kMax: return range.low;
    case Arithmetic::kAnd: return base == Base::kInt ? -1 : range.high;
    default: return 0;
  }
}

Arithmetic DrawArithmetic(Context& c, Base base) {
  if (base == Base::kBool) return c.OneOf({Arithmetic::kAnd, Arithmetic::kOr, Arithmetic::kXor});
  if (c.Percent(35)) return Arithmetic::kAdd;
  if (base == Base::kFloat) return c.OneOf({Arithmetic::kMin, Arithmetic::kMax});
  return static_cast<Arithmetic>(c.Between(1, 6));
}

std::optional<Value> ReductionOrScan(Context& c, Type type, const Need& need) {
  if (!MayCrossLanes(c, need, Spread::kWave)) return std::nullopt;
  // Helpers are given the identity, and 0 is the one that is the same at every width.
  const Arithmetic operation = type.IsSized() && c.HasHelpers()
                                   ? c.OneOf({Arithmetic::kAdd, Arithmetic::kOr, Arithmetic::kXor})
                                   : DrawArithmetic(c, type.base);
  Builtin group = Builtin::kSubgroupAdd;
  if (need.spread == Spread::kLane && c.Percent(55)) {
    // The first lane of an exclusive minimum of floats is infinite.
    const bool is_finite = type.base != Base::kFloat || operation == Arithmetic::kAdd;
    group = is_finite && c.Percent(50) ? Builtin::kSubgroupExclusiveAdd
                                       : Builtin::kSubgroupInclusiveAdd;
    if (c.Percent(15)) group = Builtin::kSubgroupClusteredAdd;
  }
  Value value = Fit(c, PerLane(c, type, need), {8, 9});
  // A product of many even numbers is 0.
  if (operation == Arithmetic::kMul) value = ApplyNumber(c, std::move(value), Op::kBitOr, 1);
  if (c.HasHelpers()) {
    value = Call(c, Builtin::kMix,
                 {std::move(value), Splat(c, type, Identity(operation, type.base)),
                  Resize(c, HelperQuery(c), type.rows)});
  }
  const int builtin = static_cast<int>(group) + static_cast<int>(operation);
  Operands operands = {std::move(value)};
  if (group == Builtin::kSubgroupClusteredAdd)
    operands.Add(Constant(Base::kUint, std::min(1U << c.Between(1, 5), c.min_wave_size)));
  return Call(c, static_cast<Builtin>(builtin), std::move(operands));
}

std::optional<Value> Vote(Context& c, Type type, const Need& need) {
  if (!MayCrossLanes(c, need, Spread::kWave) || type.base != Base::kBool) return std::nullopt;
  const int kind = c.Between(0, c.HasHelpers() ? 1 : 2);
  if (kind == 2) {
    return ToType(
        c, Call(c, Builtin::kSubgroupAllEqual, {Expression(c, DrawVectorType(c), need.Deeper())}),
        type);
  }
  Value predicate = LivePredicate(c, need);
  if (kind == 1) predicate = Apply(c, Op::kNot, {std::move(predicate)});
  return ToType(
      c, Call(c, kind == 0 ? Builtin::kSubgroupAny : Builtin::kSubgroupAll, {std::move(predicate)}),
      type);
}

std::optional<Value> BallotUse(Context& c, Type type, const Need& need) {
  std::optional<Value> ballot = Ballot(c, need);
  if (!ballot) return std::nullopt;
  if (need.spread == Spread::kLane && c.Percent(15)) {
    const char* mask = c.OneOf({"gl_SubgroupEqMask", "gl_SubgroupGeMask", "gl_SubgroupGtMask",
                                "gl_SubgroupLeMask", "gl_SubgroupLtMask"});
    ballot = Apply(c, Op::kBitAnd, {*std::move(ballot), Read(c, c.BuiltinVariable(mask))});
    return ToType(c, Call(c, Builtin::kSubgroupBallotBitCount, {*std::move(ballot)}), type);
  }
  if (c.Percent(40)) return ToType(c, Swizzle(c, *std::move(ballot), {{0, 1}}), type);
  if (c.Percent(15)) {
    Value bit = FitBelow(c, Expression(c, kUint, need.Deeper()), c.min_wave_size);
    return ToType(
        c, Call(c, Builtin::kSubgroupBallotBitExtract, {*std::move(ballot), std::move(bit)}), type);
  }
  Builtin count = Builtin::kSubgroupBallotBitCount;
  if (need.spread == Spread::kLane) {
    count = c.OneOf({count, Builtin::kSubgroupBallotInclusiveBitCount,
                     Builtin::kSubgroupBallotExclusiveBitCount});
    // Its operand must be the same in all lanes, and a helper's ballot need not be.
    if (!c.HasHelpers() && c.Percent(25)) count = Builtin::kSubgroupInverseBallot;
  }
  return ToType(c, Call(c, count, {*std::move(ballot)}), type);
}

// A ballot of the live lanes that are here.
Value LiveLanes(Context& c) {
  return Call(c, Builtin::kSubgroupBallot,
              {c.HasHelpers() ? Apply(c, Op::kNot, {HelperQuery(c)}) : Constant(Base::kBool, 1)});
}

// The first or the last of them.
Value LiveLane(Context& c) {
  const Builtin end = c.OneOf({Builtin::kSubgroupBallotFindLsb, Builtin::kSubgroupBallotFindMsb});
  return Call(c, end, {LiveLanes(c)});
}

std::optional<Value> Broadcast(Context& c, Type type, const Need& need) {
  if (!MayCrossLanes(c, need, Spread::kWave)) return std::nullopt;
  if (!c.HasHelpers() && c.Percent(70)) {
    if (need.spread == Spread::kLane && c.Percent(20)) {
      return ToType(c, Call(c, Builtin::kSubgroupElect, {}), type);
    }
    return Call(c, Builtin::kSubgroupBroadcastFirst, {PerLane(c, type, need)});
  }
  if (need.spread < Spread::kLane) return std::nullopt;
  return Call(c, Builtin::kSubgroupShuffle, {PerLane(c, type, need), LiveLane(c)});
}

// The lanes are here in whole, aligned groups of this many.
uint32_t WholeGroup(const Context& c) {
  if (!c.IsCompute() || !c.at.HasKnownLanes() || c.at.Flow() > Spread::kWave) return 1;
  return std::min(1U << std::countr_zero(c.WorkgroupSize()), c.min_wave_size);
}

std::optional<Value> Shuffle(Context& c, Type type, const Need& need) {
  const uint32_t group = WholeGroup(c);
  if (group < 4 || need.spread < Spread::kLane) return std::nullopt;
  const Value lane = Read(c, c.BuiltinVariable("gl_SubgroupInvocationID"));
  Value value = PerLane(c, type, need);
  Value distance = Constant(Base::kUint, c.Between(1, group - 1));
  switch (c.Between(0, 4)) {
    case 0: return Call(c, Builtin::kSubgroupBroadcast, {std::move(value), std::move(distance)});
    case 1: return Call(c, Builtin::kSubgroupShuffleXor, {std::move(value), std::move(distance)});
    case 2: {
      Value flips = FitBelow(c, Expression(c, kUint, need.Deeper()), group);
      return Call(c, Builtin::kSubgroupShuffle,
                  {std::move(value), Apply(c, Op::kBitXor, {lane, std::move(flips)})});
    }
    default: break;
  }
  // A lane whose source is outside its group takes something else.
  const bool is_up = c.Percent(50);
  Value place = ApplyNumber(c, lane, Op::kBitAnd, group - 1);
  Value has_source = is_up
                         ? ApplyNumber(c, std::move(place), Op::kGreaterEqual, distance.facts.low)
                         : ApplyNumber(c, std::move(place), Op::kLess, group - distance.facts.low);
  Value moved = Call(c, is_up ? Builtin::kSubgroupShuffleUp : Builtin::kSubgroupShuffleDown,
                     {std::move(value), std::move(distance)});
  return Call(
      c, Builtin::kMix,
      {LiteralValue(c, type), std::move(moved), Resize(c, std::move(has_source), type.rows)});
}

// A rotation or a butterfly that spans the wave, whatever its size, in any control flow. A lane
// whose partner is not here reads itself.
std::optional<Value> ShuffleAcrossWave(Context& c, Type type, const Need& need) {
  if (!c.features.subgroup_size || !MayCrossLanes(c, need, Spread::kLane)) return std::nullopt;
  const Value lane = Read(c, c.BuiltinVariable("gl_SubgroupInvocationID"));
  const Op op = c.OneOf({Op::kAdd, Op::kBitXor});
  const Value partner =
      Apply(c, Op::kBitAnd,
            {ApplyNumber(c, lane, op, c.Between(1, shader::kMaxWaveSize - 1)),
             ApplyNumber(c, Read(c, c.BuiltinVariable("gl_SubgroupSize")), Op::kSubtract, 1)});
  Value is_here = Call(c, Builtin::kSubgroupBallotBitExtract, {LiveLanes(c), partner});
  return Call(
      c, Builtin::kSubgroupShuffle,
      {PerLane(c, type, need), Call(c, Builtin::kMix, {lane, partner, std::move(is_here)})});
}

std::optional<Value> QuadOperation(Context& c, Type type, const Need& need) {
  const bool has_quads = c.IsFragment() ? c.at.HasWholeQuads() : WholeGroup(c) >= 4;
  if (!has_quads || need.spread < Spread::kQuad) return std::nullopt;
  Value value = VaryingExpression(c, type, {Spread::kLane, true, need.depth - 1});
  if (need.spread == Spread::kQuad || c.Percent(40)) {
    return Call(c, Builtin::kSubgroupQuadBroadcast,
                {std::move(value), Constant(Base::kUint, c.Between(0, 3))});
  }
  const Builtin swap =
      c.OneOf({Builtin::kSubgroupQuadSwapHorizontal, Builtin::kSubgroupQuadSwapVertical,
               Builtin::kSubgroupQuadSwapDiagonal});
  return Call(c, swap, {std::move(value)});
}

constexpr ValueRule kRules[] = {
    {10, Topic::kSubgroups, ReductionOrScan},  {8, Topic::kSubgroups, Vote},
    {4, Topic::kSubgroups, BallotUse},         {4, Topic::kSubgroups, Broadcast},
    {6, Topic::kSubgroups, Shuffle},           {4, Topic::kSubgroups, QuadOperation},
    {4, Topic::kSubgroups, ShuffleAcrossWave},
};

}  // namespace

std::optional<Value> SubgroupOperation(Context& c, Type type, const Need& need) {
  return ApplyOne(c, kRules, type, need);
}

std::optional<Value> Ballot(Context& c, const Need& need) {
  if (!MayCrossLanes(c, need, Spread::kWave)) return std::nullopt;
  if (c.Percent(50)) return Call(c, Builtin::kSubgroupBallot, {LivePredicate(c, need)});
  return LiveLanes(c);
}

}  // namespace wavediff::fuzz
