// The choice between all kinds of statement, and those that only compute a value.
#include "fuzz/generator/statements.h"

#include <cmath>

namespace wavediff::fuzz {
namespace {

bool Declare(Context& c, Block& out) {
  const Type type = DrawVectorType(c);
  if (c.Percent(30)) {
    DeclareMutable(c, out, type,
                   c.Percent(c.mix.uniform_percent) ? Spread::kUniform : Spread::kLane);
    return true;
  }
  Need need = DrawNeed(c);
  need.depth = std::max(need.depth, 1);
  DeclareFixed(c, out, Expression(c, type, need));
  return true;
}

// A local whose value comes from `kRule`, so that its uses may be far from where it is made.
template <std::optional<Value> (*kRule)(Context&, Type, const Need&)>
bool DeclareFrom(Context& c, Block& out) {
  const bool is_float = (kRule == Derivative || kRule == ExactSample) && c.Percent(85);
  const Type type = is_float ? Vector(Base::kFloat, c.Between(1, kRule == Derivative ? 2 : 4))
                             : DrawVectorType(c);
  std::optional<Value> value = kRule(c, type, {Spread::kLane, false, c.Between(1, 2)});
  if (!value) return false;
  DeclareFixed(c, out, Fit(c, *std::move(value), kExpressionEnvelope));
  return true;
}

// A bare load from a block, to be waited for wherever it is first used.
bool DeclareLoadFrom(Context& c, Block& out, bool only_descriptor_arrays) {
  std::vector<VariableId> blocks;
  for (const VariableId id : c.sources) {
    const Type type = c.program.variables[id].type;
    if (type.base == Base::kStruct && (type.IsArray() || !only_descriptor_arrays))
      blocks.push_back(id);
  }
  if (blocks.empty()) return false;
  const Need need = {c.Percent(only_descriptor_arrays ? 20 : 50) ? Spread::kUniform : Spread::kLane,
                     false, 1};
  Value block = Descriptor(c, blocks[c.random.Below(blocks.size())], need);
  const Base wanted = DrawBase(c);
  Value value = Descend(c, std::move(block), wanted, need);
  if (!value.facts.IsExact()) return false;
  const int rows = c.Between(1, value.type().rows);
  DeclareFixed(c, out, Resize(c, std::move(value), rows));
  return true;
}

bool DeclareLoad(Context& c, Block& out) { return DeclareLoadFrom(c, out, false); }
bool DeclareIndexedLoad(Context& c, Block& out) { return DeclareLoadFrom(c, out, true); }

// Several inputs at once, whose loads a compiler will have in flight together.
bool DeclareFromInputs(Context& c, Block& out) {
  const Type type = Vector(Base::kFloat, c.Between(2, 4));
  std::optional<Value> total;
  for (const VariableId id : c.sources) {
    const Variable& input = c.program.variables[id];
    if (input.storage != Storage::kInput || !input.type.IsVector() || c.Percent(55)) continue;
    Value term = ToType(c, Read(c, id), type);
    if (total) term = Apply(c, c.OneOf({Op::kAdd, Op::kSubtract}), {*total, std::move(term)});
    total = Fit(c, std::move(term), kExpressionEnvelope);
  }
  if (total) DeclareFixed(c, out, *total);
  return total.has_value();
}

bool InnerLoop(Context& c, Block& out) { return c.at.Trips() > 1 && Loop(c, out); }

bool RepeatedPhase(Context& c, Block& out) { return c.at.Trips() > 1 && BarrierPhase(c, out); }

// A shader that may nest deeply gets there only if its inner blocks are quick to branch.
bool DeepBranch(Context& c, Block& out) {
  return c.mix.max_nesting > 5 && c.at.frames.size() > 2 && Branch(c, out);
}

bool DeclareBool(Context& c, Block& out) {
  DeclareFixed(c, out, VaryingExpression(c, kBool, {Spread::kLane, true, 2}));
  return true;
}

bool DeclareAggregate(Context& c, Block& out) {
  DeclareMutable(c, out, DrawAggregateType(c), c.Percent(15) ? Spread::kUniform : Spread::kLane);
  return true;
}

// A few elements around the end of an array, whose place in scratch outgrows the offset of an
// instruction, as does that of whatever is spilled behind it. An offset that wraps meets the first.
bool DeclareFromLargeArray(Context& c, Block& out) {
  if (!c.features.scratch || c.Percent(50)) return false;
  constexpr int kWindow = 8;
  const Type type = Vector(DrawIntegerBase(c), c.OneOf({1, 2, 4}));
  const int size = 1024 / type.rows + c.OneOf({0, 0, 2, 20});
  const int start = size - c.Between(2, kWindow / 2);
  Facts facts = AnyOf(type.base);
  facts.spread = Spread::kLane;
  const VariableId id = c.AddVariable({c.FreshName("a"), ArrayOf(type, size)}, facts);
  Emit(c, out, Declaration(id));
  const Need need = {Spread::kLane, true, 0};
  const auto element = [&](Value index) {
    return Apply(c, Op::kIndex, {Read(c, id), std::move(index)});
  };
  for (int n = start; n < start + kWindow; ++n) {
    Value value = Expression(c, type, need);
    Emit(c, out, Assign(element(Constant(Base::kInt, n % size)).expr, std::move(value.expr)));
  }
  c.budget += kWindow / 2;
  AppendStatements(c, out, std::min(c.budget, c.Between(0, 8)));
  Value index = FitBelow(c, VaryingExpression(c, kInt, need), kWindow);
  index = ApplyNumber(c, ApplyNumber(c, std::move(index), Op::kAdd, start), Op::kRemainder, size);
  DeclareFixed(c, out, element(std::move(index)));
  return true;
}

bool DeclareSized(Context& c, Block& out) {
  if (c.Percent(40)) {
    DeclareMutable(c, out, DrawSizedInteger(c),
                   c.Percent(c.mix.uniform_percent) ? Spread::kUniform : Spread::kLane);
  } else {
    const Type type = DrawSizedType(c);
    DeclareFixed(c, out, Expression(c, type, DrawNeed(c)));
  }
  return true;
}

bool DeclareMatrix(Context& c, Block& out) {
  const int columns = c.Between(2, 4);
  DeclareMutable(c, out, Matrix(columns, c.Percent(70) ? columns : c.Between(2, 4)), Spread::kLane);
  return true;
}

bool DeclareInexact(Context& c, Block& out) {
  const Type type = Vector(Base::kFloat, c.Percent(c.mix.vector_percent) ? c.Between(2, 4) : 1);
  DeclareFixed(c, out, Inexact(c, type, DrawNeed(c)));
  return true;
}

// Each step of a `precise` value rounds in one known way, so even its last bits can be compared.
bool ObservePrecise(Context& c, Block& out) {
  const Type type = Vector(Base::kFloat, c.Percent(c.mix.vector_percent) ? c.Between(2, 4) : 1);
  // glslang can crash as it follows `precise` back into the constructor of an array of structs.
  const std::vector<Local> locals = c.at.locals;
  if (c.mix.Has(Topic::kAggregates)) c.at.locals.clear();
  Value value = RoundedArithmetic(c, type, DrawNeed(c), c.Between(2, 3));
  c.at.locals = locals;
  const VariableId id =
      c.AddVariable({c.FreshName("p"), type, Storage::kLocal, {"", "precise"}}, value.facts);
  Emit(c, out, Declaration(id, std::move(value.expr)));
  const double scale = std::exp2(29 - std::ilogb(std::max(value.facts.Magnitude(), 1.0)));
  Value bits = Construct(c, Vector(Base::kInt, type.rows),
                         {ApplyNumber(c, Read(c, id), Op::kMultiply, scale)});
  bits.facts = DependingOn(AnyOf(Base::kInt), value.facts);
  Observe(c, out, std::move(bits));
  return true;
}

// More values at once than the next few statements use up.
bool DeclareMany(Context& c, Block& out) {
  if (c.budget < 12) return false;
  const Spread spread = c.Percent(35) ? Spread::kUniform : Spread::kLane;
  const size_t first = c.at.locals.size();
  std::vector<Local> made;
  // Scalars are spilled to the lanes of VGPRs first, so it takes far more of them to reach memory.
  const bool is_flood = spread == Spread::kUniform && c.features.scratch && c.Percent(30);
  for (int count = is_flood ? 24 : c.Between(4, 9); count > 0; --count) {
    const Type type =
        is_flood ? Vector(DrawIntegerBase(c), 4)
                 : Vector(c.OneOf({Base::kFloat, Base::kInt, Base::kUint}), c.Between(2, 4));
    DeclareFixed(c, out, VaryingExpression(c, type, {spread, false, 1}));
    // Out of sight of the next, so that it stays unread.
    made.push_back(c.at.locals.back());
    c.at.locals.resize(first);
  }
  c.at.locals.insert(c.at.locals.end(), made.begin(), made.end());
  return true;
}

bool ObserveValue(Context& c, Block& out) {
  const Type type = DrawVectorType(c);
  Observe(c, out, Expression(c, type, DrawNeed(c)));
  return true;
}

bool ObserveHelpers(Context& c, Block& out) {
  if (!c.HasHelpers()) return false;
  // A live lane's own answer is always false. Its neighbours' show in a derivative.
  if (c.at.HasWholeQuads() && c.features.derivatives && c.Percent(80)) {
    const Builtin builtin =
        c.features.fine_derivatives
            ? c.OneOf({Builtin::kDfdxFine, Builtin::kDfdyFine, Builtin::kFwidth})
            : Builtin::kFwidth;
    Observe(c, out, Call(c, builtin, {Construct(c, kFloat, {HelperQuery(c)})}));
  } else {
    if (c.Percent(50)) return false;
    DeclareFixed(c, out, HelperQuery(c));
  }
  return true;
}

bool ObserveExecMask(Context& c, Block& out) {
  std::optional<Value> ballot = Ballot(c, {Spread::kLane, false, 2});
  if (!ballot) return false;
  Observe(c, out, Swizzle(c, *std::move(ballot), {{0, 1}}));
  return true;
}

bool DeclareUniformInteger(Context& c, Block& out) {
  const Type type = Vector(DrawIntegerBase(c));
  DeclareFixed(
      c, out,
      FitBelow(c, Expression(c, type, {Spread::kUniform, true, 0}), c.OneOf({2, 4, 4, 16})));
  return true;
}

// What costs a compiler more than an instruction to make, and to use.
constexpr StatementRule kProducers[] = {
    {7, Topic::kBasics, DeclareUniformInteger},
    {4, Topic::kBasics, DeclareLoad},
    {6, Topic::kDescriptorArrays, DeclareIndexedLoad},
    {4, Topic::kBools, DeclareBool},
    {4, Topic::kDerivatives, DeclareFrom<Derivative>},
    {6, Topic::kTextures, DeclareFrom<ExactSample>},
    {3, Topic::kSubgroups, DeclareFrom<SubgroupOperation>},
    {2, Topic::kStores, DeclareFrom<SlotLoad>},
};
constexpr StatementRule kConsumers[] = {
    {12, Topic::kBranches, Branch},
    {4, Topic::kDescriptorArrays, DeclareIndexedLoad},
    {2, Topic::kLoops, Loop},
    {8, Topic::kJumps, ConditionalJump},
    {2, Topic::kDemote, ConditionalDemote},
    {4, Topic::kBasics, DeclareLoad},
    {7, Topic::kDerivatives, DeclareFrom<Derivative>},
    {4, Topic::kTextures, DeclareFrom<ExactSample>},
    {4, Topic::kSubgroups, DeclareFrom<SubgroupOperation>},
    {3, Topic::kStores, StoreSlot},
};
constexpr StatementRule kEnclosers[] = {{3, Topic::kBranches, Branch}, {1, Topic::kLoops, Loop}};

// A branch or a loop that is likely to use the local inside.
void UseFurtherIn(Context& c, Block& out, VariableId id) {
  const std::optional<Focus> outer = std::exchange(c.focus, Focus{id, c.at.frames.size() + 1});
  ApplyOne(c, kEnclosers, out);
  c.focus = outer;
}

// A value, a few statements that cannot see it, and then its first use.
bool DeclareForLater(Context& c, Block& out) {
  if (c.budget < 4 || !ApplyOne(c, kProducers, out)) return false;
  const Local made = c.at.locals.back();
  c.at.locals.pop_back();
  if (c.Percent(50)) {
    ApplyOne(c, kProducers, out);
  } else {
    AppendStatements(c, out, c.Between(0, 3));
  }
  c.at.locals.push_back(made);
  UseNext(c, out, made.id);
  return true;
}

// As people do by hand: the first lane's value, often straight from an input, serves all lanes.
bool Scalarise(Context& c, Block& out) {
  if (c.HasHelpers()) return AppendLiveBranch(c, out, Scalarise);
  if (c.budget < 2 || !c.at.HasKnownLanes()) return false;
  const std::vector<Local> locals = c.at.locals;
  if (c.Percent(50)) c.at.locals.clear();
  Value value = VaryingExpression(c, Vector(DrawBase(c)), {Spread::kLane, false, 0});
  c.at.locals = locals;
  const VariableId id = DeclareFixed(c, out, Call(c, Builtin::kSubgroupBroadcastFirst, {value}));
  UseNext(c, out, id);
  return true;
}

// Computed in one block and used in another, so that a compiler may learn of it only once it has
// chosen its instructions.
bool DeclareLateConstant(Context& c, Block& out) {
  if (c.budget < 4 || c.focus) return false;
  const Base base = DrawIntegerBase(c);
  const uint32_t bits = c.OneOf({0U, 1U, ~0U, ~0U, 0x80000000U});
  VariableId id = DeclareFixed(c, out, Constant(base, NumberOf(Literal(base, bits))));
  id = DeclareFixed(c, out, ApplyNumber(c, Read(c, id), c.OneOf({Op::kBitOr, Op::kAdd}), 0));
  UseFurtherIn(c, out, id);
  return true;
}

// What a demote must change, or must not.
constexpr StatementRule kAroundDemote[] = {
    {5, Topic::kBasics, ObserveHelpers},
    {3, Topic::kDerivatives, DeclareFrom<Derivative>},
    {2, Topic::kTextures, DeclareFrom<ExactSample>},
    {2, Topic::kStores, StoreSlot},
    {2, Topic::kAtomics, Atomic},
    {2, Topic::kImages, PaintCanvas},
    {2, Topic::kSubgroups, ObserveExecMask},
};

bool DemoteAmongEffects(Context& c, Block& out) {
  if (!c.HasHelpers() || c.asks_helpers_plainly) return false;
  if (c.Percent(40)) ApplyOne(c, kAroundDemote, out);
  ConditionalDemote(c, out);
  if (c.Percent(60)) ApplyOne(c, kAroundDemote, out);
  return true;
}

// None of these jumps.
constexpr StatementRule kAfterDiscard[] = {
    {3, Topic::kBasics, DeclareUniformInteger},
    {1, Topic::kBasics, ObserveValue},
    {4, Topic::kStores, StoreSlot},
    {2, Topic::kAtomics, Atomic},
};
constexpr StatementRule kInWholeQuads[] = {
    {1, Topic::kDerivatives, DeclareFrom<Derivative>},
    {1, Topic::kTextures, DeclareFrom<ExactSample>},
};

// As in an alpha test: a discard splits some quads, and the others go on to take derivatives.
bool DiscardInSomeQuads(Context& c, Block& out) {
  if (c.at.frames.size() > 1 || c.budget < 6 || !c.at.reconverges || !c.at.HasWholeQuads())
    return false;
  const VariableId exposed = DeclareFixed(c, out, Condition(c, Spread::kQuad));
  const auto append_branch = [&](Value condition, const std::function<void(Block&)>& begin) {
    Stmt branch = Statement(StmtKind::kIf, std::move(condition.expr));
    const FrameScope frame(c, {.spread = Spread::kQuad});
    const size_t first = c.at.locals.size();
    begin(branch.body);
    AppendStatements(c, branch.body, c.Between(0, 3));
    CloseScope(c, branch.body, first);
    out.push_back(std::move(branch));
  };
  const Spread before = c.at.frames[0].spread;
  append_branch(Read(c, exposed), [&](Block& body) { ConditionalDiscard(c, body); });
  for (int count = c.Between(0, 3); count > 0; --count) ApplyOne(c, kAfterDiscard, out);
  const Spread after = std::exchange(c.at.frames[0].spread, before);
  append_branch(Apply(c, Op::kNot, {Read(c, exposed)}),
                [&](Block& body) { ApplyOne(c, kInWholeQuads, body); });
  c.at.frames[0].spread = std::max(c.at.frames[0].spread, after);
  return true;
}

constexpr StatementRule kRules[] = {
    {7, Topic::kBasics, DeclareForLater},
    {20, Topic::kBasics, Declare},
    {20, Topic::kBasics, AssignAny},
    {3, Topic::kBasics, ObserveValue},
    {4, Topic::kBools, DeclareBool},
    {6, Topic::kTables, DeclareLoad},
    {3, Topic::kAggregates, DeclareAggregate},
    {1, Topic::kPressure, DeclareFromLargeArray},
    {2, Topic::kMatrices, DeclareMatrix},
    {9, Topic::kSizes, DeclareSized},
    {4, Topic::kImages, DeclareFrom<ShapedSample>},
    {5, Topic::kImages, PaintCanvas},
    {4, Topic::kInexact, DeclareInexact},
    {2, Topic::kInexact, ObservePrecise},
    {1, Topic::kBits, SplitValue},
    {2, Topic::kBits, DeclareLateConstant},
    {2, Topic::kPressure, DeclareMany},
    {3, Topic::kManyInputs, DeclareFromInputs},
    {5, Topic::kDerivatives, DeclareFrom<Derivative>},
    {7, Topic::kTextures, DeclareFrom<ExactSample>},
    {4, Topic::kSubgroups, DeclareFrom<SubgroupOperation>},
    {3, Topic::kSubgroups, ObserveExecMask},
    {1, Topic::kSubgroups, LiveBranch},
    {2, Topic::kSubgroups, Scalarise},
    {13, Topic::kBranches, Branch},
    {50, Topic::kBranches, DeepBranch},
    {7, Topic::kLoops, Loop},
    {12, Topic::kLoops, InnerLoop},
    {2, Topic::kSwitches, Switch},
    {8, Topic::kJumps, ConditionalJump},
    {3, Topic::kFunctions, CallFunction},
    {3, Topic::kDemote, DemoteAmongEffects},
    {2, Topic::kDemote, ObserveHelpers},
    {2, Topic::kDiscard, ConditionalDiscard},
    {2, Topic::kDiscard, DiscardInSomeQuads},
    {2, Topic::kDerivatives, HelperBranch},
    {7, Topic::kStores, StoreSlot},
    {2, Topic::kStores, DeclareFrom<SlotLoad>},
    {2, Topic::kStores, OwnerBranch},
    {1, Topic::kStores, Fence},
    {5, Topic::kAtomics, Atomic},
    {6, Topic::kBarriers, BarrierPhase},
    {30, Topic::kBarriers, RepeatedPhase},
    {2, Topic::kBarriers, SendLetter},
    {3, Topic::kBarriers, ReceiveLetter},
};

}  // namespace

void AppendStatements(Context& c, Block& out, int count) {
  // A rule may spend up to the whole budget, so it is given only this block's share.
  const int reserved = c.budget - count;
  for (c.budget = count; c.budget > 0;) ApplyOne(c, kRules, out);
  c.budget += reserved;
}

Block GenerateScope(Context& c, int count) {
  const size_t first = c.at.locals.size();
  Block block;
  AppendStatements(c, block, count);
  CloseScope(c, block, first);
  return block;
}

void UseNext(Context& c, Block& out, VariableId id) {
  if (c.Percent(30)) return UseFurtherIn(c, out, id);
  const std::optional<Focus> outer = std::exchange(c.focus, Focus{id, 0});
  ApplyOne(c, kConsumers, out);
  c.focus = outer;
}

void NoteReads(Context& c, const Expr& expr) {
  if (c.focus && expr.Names(c.focus->id)) c.focus.reset();
  if (expr.op == Op::kSwizzle && expr.operands[0].op == Op::kVariable) {
    if (c.focus && expr.operands[0].Names(c.focus->id)) c.focus.reset();
    for (int i = 0; i < SwizzleSize(expr.value); ++i) {
      c.unread[expr.operands[0].value] &= ~(1U << SwizzleAt(expr.value, i));
    }
    return;
  }
  if (expr.op == Op::kVariable) c.unread[expr.value] = 0;
  for (size_t i = 0; i < expr.operands.size(); ++i) {
    if (expr.op != Op::kAssign || i > 0) NoteReads(c, expr.operands[i]);
  }
}

void Emit(Context& c, Block& out, Stmt stmt) {
  if (stmt.expr) NoteReads(c, *stmt.expr);
  out.push_back(std::move(stmt));
  c.last_leaf.reset();
  --c.budget;
}

}  // namespace wavediff::fuzz
