// Branches, loops and switches, and the jumps out of them. A loop or switch settles beforehand how
// divergent its jumps may be, because the statements before a jump depend on that too.
#include <cstdlib>

#include "fuzz/generator/statements.h"
#include "glsl/edits.h"

namespace wavediff::fuzz {
namespace {

// How often the innermost statement of a nest of loops may run.
constexpr int kMaxTrips = 40;

Spread DrawSpread(Context& c) {
  if (c.focus && c.IsInFocus(c.focus->id)) return c.facts[c.focus->id].spread;
  // What is to be used further in gets there by a branch that splits the lanes.
  if (c.focus && c.Percent(50)) return Spread::kLane;
  if (c.Percent(c.mix.uniform_percent + 5)) return Spread::kUniform;
  // Whole quads keep derivatives legal inside.
  if (c.IsFragment()) return c.at.HasWholeQuads() && c.Percent(30) ? Spread::kQuad : Spread::kLane;
  return c.mix.Has(Topic::kSubgroups) && c.Percent(10) ? Spread::kWave : Spread::kLane;
}

bool MayNest(const Context& c) {
  return c.budget >= 2 && static_cast<int>(c.at.frames.size()) <= c.mix.max_nesting;
}

// A body's share of the budget. A shader that nests deeply passes most of it down.
int DrawBodySize(Context& c) {
  if (c.mix.max_nesting > 5 && c.Percent(88)) return std::max(c.budget - 1, 1);
  return c.Between(1, std::clamp(c.budget, 1, c.Percent(50) ? 4 : 12));
}

// A number that decides a branch still has its other bits to show; a bool has not.
Expr Decide(Context& c, Value condition) {
  const Expr& tested = condition.expr.op == Op::kNot ? condition.expr.operands[0] : condition.expr;
  const bool has_focus = c.focus && c.IsInFocus(c.focus->id);
  if (tested.op == Op::kVariable || has_focus || c.Percent(40)) NoteReads(c, condition.expr);
  c.last_leaf.reset();
  --c.budget;
  return std::move(condition.expr);
}

// Perhaps declares a variable for the arms or the trips to assign, and gives its place in scope.
std::optional<size_t> DeclareCarried(Context& c, Block& out, Spread spread) {
  if (c.focus || !c.Percent(45)) return std::nullopt;
  const Type type = c.Percent(c.at.Trips() > 1 ? 50 : 15) ? kBool : DrawVectorType(c);
  DeclareMutable(c, out, type, c.Percent(50) ? spread : Spread::kLane);
  return c.at.locals.size() - 1;
}

// A value that has just come through a join or out of a loop is where compilers go wrong.
void UseCarried(Context& c, Block& out, std::optional<size_t> carried) {
  if (carried && c.Percent(60)) UseNext(c, out, c.at.locals[*carried].id);
}

// A scope in which `carried` is assigned somewhere, and that may end in a jump.
Block GenerateBody(Context& c, int count, std::optional<size_t> carried,
                   std::optional<StmtKind> jump = std::nullopt) {
  const size_t first = c.at.locals.size();
  Block block;
  const int before =
      carried ? std::clamp(c.Between(0, count + 1), 0, std::max(count - 1, 0)) : count;
  AppendStatements(c, block, before);
  if (carried) {
    if (IsAssignable(c, c.at.locals[*carried])) AssignTo(c, block, *carried);
    AppendStatements(c, block, count - before - 1);
  }
  std::optional<Stmt> last;
  if (jump) last = jump == StmtKind::kReturn ? Return(c) : Statement(*jump);
  CloseScope(c, block, first);
  if (jump) {
    Emit(c, block, *std::move(last));
    c.at.NoteJump(*jump);
  }
  return block;
}

Stmt GenerateBranch(Context& c, Value condition, std::optional<size_t> carried) {
  const Spread spread = condition.facts.spread;
  Stmt branch = Statement(StmtKind::kIf, Decide(c, std::move(condition)));
  const FrameScope frame(c, {.spread = spread});
  branch.body = GenerateBody(c, DrawBodySize(c), carried);
  if (c.Percent(45)) {
    branch.other = GenerateBody(c, DrawBodySize(c), c.Percent(70) ? carried : std::nullopt);
    if (c.Percent(40)) std::swap(branch.body, branch.other);
  } else if (c.Percent(6)) {
    std::swap(branch.body, branch.other);
  }
  return branch;
}

void AppendGuarded(Context& c, Block& out, Value condition, StmtKind jump) {
  const Spread spread = condition.facts.spread;
  Stmt branch = Statement(StmtKind::kIf, Decide(c, std::move(condition)));
  const FrameScope frame(c, {.spread = spread});
  branch.body = GenerateBody(c, c.Percent(65) ? 0 : c.Between(1, 2), std::nullopt, jump);
  out.push_back(std::move(branch));
}

// A condition that spares most lanes, as the rest of the shader is lost on the others.
Value RareCondition(Context& c, Spread spread) {
  Value condition = Condition(c, spread);
  const bool is_divergent = c.at.Flow() == Spread::kLane && condition.facts.spread == Spread::kLane;
  if (is_divergent && c.Percent(60)) return condition;
  // A local may be the same in all lanes whatever its facts allow. An input is not.
  std::vector<Local> locals = std::exchange(c.at.locals, {});
  const FrameScope right(c, {.spread = condition.facts.spread});
  Value input = ToBase(c, VaryingExpression(c, c.Percent(70) ? kFloat : kInt, {spread, true, 0}),
                       Base::kBool);
  c.at.locals = std::move(locals);
  return Apply(c, Op::kAnd, {std::move(condition), std::move(input)});
}

// Kills add up, in a loop above all, and a shader that kills every pixel shows nothing. So in most
// shaders one column of pixels in four is spared, which still lets whole quads and whole arms die.
void AppendKill(Context& c, Block& out, Spread spread, StmtKind kill) {
  if (!c.mix.spared_column || spread < Spread::kLane) {
    return AppendGuarded(c, out, RareCondition(c, spread), kill);
  }
  Value x = Construct(c, kInt, {Component(c, Read(c, c.BuiltinVariable("gl_FragCoord")), 0)});
  Value exposed = ApplyNumber(c, ApplyNumber(c, std::move(x), Op::kBitAnd, 3), Op::kNotEqual,
                              *c.mix.spared_column);
  if (c.Percent(50)) {
    Value condition = Apply(c, Op::kAnd, {RareCondition(c, spread), std::move(exposed)});
    return AppendGuarded(c, out, std::move(condition), kill);
  }
  Stmt branch = Statement(StmtKind::kIf, std::move(exposed.expr));
  const FrameScope frame(c, {.spread = Spread::kLane});
  AppendGuarded(c, branch.body, RareCondition(c, spread), kill);
  out.push_back(std::move(branch));
}

enum class LoopForm : uint8_t {
  kFor,          // for (int i = 0; i < n; i++)
  kOuterFor,     // int i = 0; for (; i < n; i++)
  kWhile,        // int i = 0; while (i < n) { i++; ... }
  kDoWhile,      // int i = 0; do { i++; ... } while (i < n);
  kTestedAtEnd,  // int i = 0; for (;; i++) { ... if (i >= n) break; }
  kFlagged,      // int i = 0; bool b = false; do { i++; ... b = i >= n; ... } while (!b);
};

LoopForm DrawLoopForm(Context& c) {
  return c.Percent(35) ? LoopForm::kFor : static_cast<LoopForm>(c.Between(1, 5));
}

// A loop that is being built.
struct LoopPlan {
  LoopForm form = LoopForm::kFor;
  Spread spread = Spread::kUniform;
  int trips = 0;
  int step = 1;
  bool is_computed = false;  // The number of trips.
  VariableId counter = 0;
  Stmt loop = {};
};

// The assignment that a loop's flag is waiting for.
struct FlagSetting {
  VariableId flag = 0;
  bool is_exit = false;  // The flag says that the loop is over.
  Value bound;
};

// A whole number below `count` to compare the counter with. The counter has no part in it.
Value Rival(Context& c, const LoopPlan& plan, Type type, const Need& need, uint32_t count) {
  const std::vector<Local> locals = c.at.locals;
  std::erase_if(c.at.locals, [&](const Local& local) { return local.id == plan.counter; });
  Value value = FitBelow(c, VaryingExpression(c, type == kFloat ? kInt : type, need), count);
  c.at.locals = locals;
  return type == kFloat ? Construct(c, type, {std::move(value)}) : value;
}

// How far the counter goes, if it may go as far as `most` and must go as far as `least`.
Value Distance(Context& c, const LoopPlan& plan, Type type, int least, int most) {
  if (!plan.is_computed) return Constant(type.base, most);
  Value value = Rival(c, plan, type, {plan.spread, true, 0}, most - least + 1);
  return least == 0 ? value : ApplyNumber(c, std::move(value), Op::kAdd, least);
}

int MostSteps(const LoopPlan& plan) { return plan.trips - (plan.form == LoopForm::kTestedAtEnd); }

Expr Stepping(Context& c, const LoopPlan& plan) {
  Expr counter = NameOf(c.program, plan.counter);
  const Type type = counter.type;
  if (std::abs(plan.step) == 1) {
    return {plan.step > 0 ? Op::kPostIncrement : Op::kPostDecrement, type, 0, {std::move(counter)}};
  }
  const Op op = plan.step > 0 ? Op::kAdd : Op::kSubtract;
  return *Assign(std::move(counter), Number(type.base, std::abs(plan.step)), op).expr;
}

// A counter goes up from 0, or down towards it. It is as uniform as its first value among the lanes
// that are still in the loop. One that is declared outside is given the uniformity that it has
// afterwards.
LoopPlan PlanLoop(Context& c, Block& out, Spread spread, LoopForm form) {
  LoopPlan plan = {form, spread, std::min(c.Between(2, 5), kMaxTrips / c.at.Trips())};
  const int stride = c.Percent(80) ? 1 : c.Between(2, 4);
  plan.step = c.Percent(25) ? -stride : stride;
  plan.is_computed = MostSteps(plan) >= 2 && c.Percent(60);
  // A float takes the test of even a uniform loop to the vector unit, which needs a lane to run.
  const Type type = c.Percent(20) ? kFloat : Vector(c.Percent(75) ? Base::kInt : Base::kUint);
  const Facts facts = Range(0, (plan.trips + 1) * stride - 1);
  plan.counter = c.AddVariable({c.FreshName("i"), type}, facts);
  Value first = plan.step > 0 ? Constant(type.base, 0)
                              : Distance(c, plan, type, stride, MostSteps(plan) * stride);
  c.facts[plan.counter].spread =
      form == LoopForm::kFor ? std::max(first.facts.spread, Spread::kUniform) : spread;
  Stmt start = Declaration(plan.counter, std::move(first.expr));
  const bool is_while = form == LoopForm::kWhile || (form == LoopForm::kFlagged && c.Percent(30));
  plan.loop.kind = is_while                                                   ? StmtKind::kWhile
                   : form == LoopForm::kDoWhile || form == LoopForm::kFlagged ? StmtKind::kDoWhile
                                                                              : StmtKind::kFor;
  if (form == LoopForm::kFor) {
    plan.loop.other.push_back(std::move(start));
  } else {
    Emit(c, out, std::move(start));
  }
  if (plan.loop.kind == StmtKind::kFor) {
    plan.loop.step = Stepping(c, plan);
  } else {
    plan.loop.body.push_back(Statement(StmtKind::kExpression, Stepping(c, plan)));
  }
  return plan;
}

// That the counter has not made the planned trips yet; or the opposite.
Value Bound(Context& c, const LoopPlan& plan, bool is_exit) {
  Value counter = Read(c, plan.counter);
  if (plan.step == -1 && c.Percent(70)) {
    return ApplyNumber(c, std::move(counter), is_exit ? Op::kLessEqual : Op::kGreater, 0);
  }
  if (plan.step < 0) {
    return ApplyNumber(c, std::move(counter), is_exit ? Op::kLess : Op::kGreaterEqual, -plan.step);
  }
  Value limit = Distance(c, plan, counter.type(), c.Percent(70), MostSteps(plan) * plan.step);
  return Apply(c, is_exit ? Op::kGreaterEqual : Op::kLess, {std::move(counter), std::move(limit)});
}

// The bound, and perhaps a further condition.
Expr LoopTest(Context& c, const LoopPlan& plan) {
  const bool is_exit = plan.form == LoopForm::kTestedAtEnd;
  Value test = Bound(c, plan, is_exit);
  if (c.Percent(plan.is_computed ? 10 : 45)) {
    test = Apply(c, is_exit ? Op::kOr : Op::kAnd, {std::move(test), Condition(c, plan.spread)});
  }
  return Decide(c, std::move(test));
}

Frame LoopFrame(const LoopPlan& plan) {
  return {.kind = Frame::Kind::kLoop,
          .spread = plan.spread,
          .trips = plan.trips,
          .may_continue = plan.form < LoopForm::kTestedAtEnd};
}

void Append(Block& block, Block more) {
  block.insert(block.end(), std::make_move_iterator(more.begin()),
               std::make_move_iterator(more.end()));
}

bool MayLoop(const Context& c) { return MayNest(c) && c.at.Trips() * 2 <= kMaxTrips; }

// One that changes from trip to trip, as in a search, and so cannot be moved out of the loop.
Value TripCondition(Context& c, const LoopPlan& plan, Spread spread) {
  Value counter = Read(c, plan.counter);
  Value sought = Rival(c, plan, counter.type(), {spread, true, c.Between(0, 1)},
                       static_cast<uint32_t>(counter.facts.high) + 1);
  const Op op = c.OneOf({Op::kEqual, Op::kNotEqual, Op::kLess, Op::kGreater});
  return Apply(c, op, {std::move(counter), std::move(sought)});
}

// Without a use nearby, a compiler would move the test to where the loop ends.
void SetFlag(Context& c, LoopPlan& plan, const FlagSetting& setting) {
  Block& out = plan.loop.body;
  const Spread spread = c.facts[setting.flag].spread;
  // The flag's own value would add nothing to the bound.
  c.unread[setting.flag] = 0;
  c.last_leaf = setting.flag;
  Value test =
      Apply(c, setting.is_exit ? Op::kOr : Op::kAnd,
            {setting.bound, c.Percent(60) ? TripCondition(c, plan, spread) : Condition(c, spread)});
  Emit(c, out, Assign(NameOf(c.program, setting.flag), std::move(test.expr)));
  UseNext(c, out, setting.flag);
}

void AppendLoop(Context& c, Block& out, Spread spread, LoopForm form,
                const FlagSetting* outer = nullptr);

// Each trip sets the flag, by itself or in an inner loop that is sure to run.
void FillFlaggedLoop(Context& c, LoopPlan& plan, VariableId flag, bool is_exit,
                     std::optional<size_t> carried) {
  const FlagSetting setting = {flag, is_exit, Bound(c, plan, is_exit)};
  Block& body = plan.loop.body;
  const size_t first = c.at.locals.size();
  AppendStatements(c, body, c.Between(0, 2));
  if (MayLoop(c) && c.Percent(50)) {
    const Spread spread = c.Percent(70) ? plan.spread : std::min(DrawSpread(c), plan.spread);
    AppendLoop(c, body, spread, c.OneOf({LoopForm::kDoWhile, LoopForm::kTestedAtEnd}), &setting);
  } else {
    SetFlag(c, plan, setting);
  }
  Append(body, GenerateBody(c, DrawBodySize(c), carried));
  CloseScope(c, body, first);
  Value condition = Read(c, flag);
  plan.loop.expr = Decide(c, is_exit ? Apply(c, Op::kNot, {std::move(condition)}) : condition);
}

void FillLoop(Context& c, LoopPlan& plan, std::optional<size_t> carried, const FlagSetting* outer) {
  if (plan.form < LoopForm::kDoWhile) plan.loop.expr = LoopTest(c, plan);
  c.unread[plan.counter] = 1;
  const size_t first = c.at.locals.size();
  if (outer != nullptr) SetFlag(c, plan, *outer);
  Append(plan.loop.body, GenerateBody(c, DrawBodySize(c) + 1, carried));
  CloseScope(c, plan.loop.body, first);
  if (plan.form == LoopForm::kDoWhile) plan.loop.expr = LoopTest(c, plan);
  if (plan.form == LoopForm::kTestedAtEnd) {
    plan.loop.body.push_back(
        Statement(StmtKind::kIf, LoopTest(c, plan), {Statement(StmtKind::kBreak)}));
  }
}

// With `outer`, the body begins by setting the flag of a loop around it.
void AppendLoop(Context& c, Block& out, Spread spread, LoopForm form, const FlagSetting* outer) {
  const std::optional<size_t> carried = DeclareCarried(c, out, spread);
  const bool is_exit = c.Percent(50);
  std::optional<VariableId> flag;
  if (form == LoopForm::kFlagged) {
    Value first = Constant(Base::kBool, !is_exit);
    first.facts = DependingOn(AnyOf(Base::kBool), {.spread = spread});
    flag = DeclareFixed(c, out, std::move(first));
  }
  LoopPlan plan = PlanLoop(c, out, spread, form);
  Enter(c, plan.counter, /*is_mutable=*/false);
  {
    const FrameScope frame(c, LoopFrame(plan));
    flag ? FillFlaggedLoop(c, plan, *flag, is_exit, carried) : FillLoop(c, plan, carried, outer);
  }
  c.unread[plan.counter] = 1;
  if (form == LoopForm::kFor) c.at.locals.pop_back();
  out.push_back(std::move(plan.loop));
  UseCarried(
      c, out,
      form == LoopForm::kFor || (carried && c.Percent(70)) ? carried : c.at.locals.size() - 1);
}

// A declaration must not be jumped over by a later label, so a case that has one gets braces.
void AppendCase(Block& cases, Block body) {
  const auto declares = [](const Stmt& stmt) { return stmt.kind == StmtKind::kDeclare; };
  if (std::ranges::none_of(body, declares)) return Append(cases, std::move(body));
  cases.push_back(Statement(StmtKind::kBlock, std::nullopt, std::move(body)));
}

}  // namespace

bool Branch(Context& c, Block& out) {
  if (!MayNest(c)) return false;
  const Spread spread = DrawSpread(c);
  const std::optional<size_t> carried = DeclareCarried(c, out, spread);
  out.push_back(GenerateBranch(c, Condition(c, spread), carried));
  UseCarried(c, out, carried);
  return true;
}

bool AppendLiveBranch(Context& c, Block& out, bool (*fill)(Context&, Block&)) {
  if (!c.HasHelpers() || !c.features.reconvergence) return false;
  Stmt branch = Statement(StmtKind::kIf, Apply(c, Op::kNot, {HelperQuery(c)}).expr);
  const FrameScope frame(c, {.spread = Spread::kLane, .excludes_helpers = true});
  const size_t first = c.at.locals.size();
  if (!fill(c, branch.body)) return false;
  CloseScope(c, branch.body, first);
  out.push_back(std::move(branch));
  return true;
}

// Where no helper runs, every subgroup operation is defined and may decide anything.
bool LiveBranch(Context& c, Block& out) {
  return MayNest(c) && AppendLiveBranch(c, out, [](Context& inner, Block& body) {
           AppendStatements(inner, body, DrawBodySize(inner) + 2);
           return true;
         });
}

// Helpers alone take it, and a derivative shows what they did. In exact mode no lane is on there.
bool HelperBranch(Context& c, Block& out) {
  if (!MayNest(c) || !c.HasHelpers() || !c.features.demote || !c.at.HasWholeQuads()) return false;
  const VariableId id = DeclareMutable(c, out, kFloat, Spread::kLane);
  if (c.facts[id].live_only) return true;
  const size_t carried = c.at.locals.size() - 1;
  {
    const FrameScope frame(c, {.spread = Spread::kLane});
    Value taken = HelperQuery(c);
    if (c.Percent(40))
      taken = Apply(c, Op::kOr, {std::move(taken), RareCondition(c, Spread::kLane)});
    Stmt branch = Statement(StmtKind::kIf, Decide(c, std::move(taken)));
    const size_t first = c.at.locals.size();
    if (MayLoop(c) && c.Percent(50)) AppendLoop(c, branch.body, Spread::kUniform, DrawLoopForm(c));
    Append(branch.body, GenerateBody(c, DrawBodySize(c), carried));
    CloseScope(c, branch.body, first);
    out.push_back(std::move(branch));
  }
  if (c.at.HasWholeQuads()) Observe(c, out, Call(c, Builtin::kFwidth, {Read(c, id)}));
  return true;
}

bool Loop(Context& c, Block& out) {
  if (!MayLoop(c)) return false;
  // Only a loop that the whole workgroup runs together may hold a barrier.
  const bool is_together =
      c.mix.Has(Topic::kBarriers) && !c.focus && c.at.Flow() <= Spread::kUniform;
  const Spread spread = is_together && c.Percent(45) ? Spread::kUniform : DrawSpread(c);
  AppendLoop(c, out, spread, DrawLoopForm(c));
  return true;
}

void AppendLoopAround(Context& c, Block& out, Block body, Spread spread) {
  if (c.at.Trips() * 2 > kMaxTrips) return Append(out, std::move(body));
  LoopPlan plan = PlanLoop(c, out, spread, LoopForm::kFor);
  const FrameScope frame(c, LoopFrame(plan));
  plan.loop.expr = LoopTest(c, plan);
  plan.loop.body = std::move(body);
  out.push_back(std::move(plan.loop));
}

bool Switch(Context& c, Block& out) {
  if (!MayNest(c) || c.budget < 4) return false;
  const Spread spread = DrawSpread(c);
  const std::optional<size_t> carried = DeclareCarried(c, out, spread);
  const Base base = DrawIntegerBase(c);
  const int labels = c.Between(2, 4);
  Value selector =
      FitBelow(c, VaryingExpression(c, Vector(base), {spread, true, c.Between(0, 1)}), labels + 1);
  Stmt choice = Statement(StmtKind::kSwitch, Decide(c, std::move(selector)));
  const bool falls_through = c.Percent(60);
  const FrameScope frame(c, {.kind = Frame::Kind::kSwitch,
                             .spread = spread,
                             .is_tangled = falls_through && spread > Spread::kWave});
  const int default_at = c.Between(0, labels + 1);
  const int rotation = c.Between(0, labels);
  for (int i = 0; i < labels; ++i) {
    const Expr label = Number(base, (i + rotation) % (labels + 1));
    choice.body.push_back(
        Statement(StmtKind::kCase, i == default_at ? std::nullopt : std::optional(label)));
    const bool is_last = i + 1 == labels;
    if (falls_through && !is_last && c.Percent(15)) continue;
    AppendCase(choice.body,
               GenerateBody(c, c.Between(1, 2), c.Percent(70) ? carried : std::nullopt));
    if (!falls_through || c.Percent(50)) choice.body.push_back(Statement(StmtKind::kBreak));
  }
  out.push_back(std::move(choice));
  return true;
}

bool ConditionalJump(Context& c, Block& out) {
  const StmtKind jump = c.OneOf({StmtKind::kBreak, StmtKind::kBreak, StmtKind::kBreak,
                                 StmtKind::kContinue, StmtKind::kContinue, StmtKind::kReturn});
  const bool ends_main = jump == StmtKind::kReturn && c.at.IsInMain();
  // A compute shader stores its totals at the end.
  if (ends_main && (c.IsCompute() || c.Percent(85))) return false;
  const bool has_value = jump == StmtKind::kReturn && c.at.result.base != Base::kVoid;
  if (has_value && !CanFill(c.program, c.at.result)) return false;
  const std::optional<Spread> limit = c.at.JumpLimit(jump);
  if (!limit) return false;
  const Spread spread = c.Percent(70) && !ends_main ? *limit : std::min(*limit, DrawSpread(c));
  AppendGuarded(c, out, ends_main ? RareCondition(c, spread) : Condition(c, spread), jump);
  return true;
}

bool ConditionalDiscard(Context& c, Block& out) {
  const std::optional<Spread> limit = c.at.JumpLimit(StmtKind::kDiscard);
  if (!limit || *limit < Spread::kQuad) return false;
  const Spread spread = std::min(*limit, c.Percent(25) ? Spread::kQuad : Spread::kLane);
  AppendKill(c, out, spread, StmtKind::kDiscard);
  return true;
}

bool ConditionalDemote(Context& c, Block& out) {
  if (!c.HasHelpers() || c.asks_helpers_plainly) return false;
  AppendKill(c, out, Spread::kLane, StmtKind::kDemote);
  return true;
}

}  // namespace wavediff::fuzz
