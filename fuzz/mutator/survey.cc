// An abstract run of main with every call inlined. A variable has one set of facts for all its
// life, and the run is repeated until none changes.
#include "fuzz/mutator/survey.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <utility>

#include "fuzz/generator/inference.h"
#include "fuzz/generator/names.h"
#include "fuzz/mutator/risks.h"
#include "glsl/edits.h"
#include "glsl/loops.h"
#include "glsl/usage.h"
#include "glsl/walk.h"

namespace wavediff::fuzz {
namespace {

constexpr int kMaxRuns = 12;
constexpr int kMaxSteps = 400'000;  // Nodes, in all runs together.
constexpr size_t kMaxFrames = 64;
constexpr int kMaxRecursion = 600;  // Expressions and blocks, through calls too.
constexpr int kMaxTrips = 200;
constexpr double kMaxOutputError = 0x1p-8;
constexpr size_t kMaxRecordedLocals = 48;

struct TooLarge {};

struct VariableState {
  size_t depth = 0;  // The frames around its declaration.
  bool has_facts = false;
  bool is_unwritten = false;
  bool is_counter = false;
  bool is_flag = false;  // It ends a counted loop.
  Facts first;           // Of a counter.
};

// What a variable that is assigned to must be taken to hold, if it may hold `value`.
Facts Widened(Type type, const Facts& value) {
  if (type.IsSized())
    return DependingOn(value.IsExact() ? AnyOf(type) : Undefined(type.base), value);
  const bool is_known =
      type.base >= Base::kFloat ? kVariableEnvelope.Holds(value) : value.IsExact();
  return DependingOn(is_known ? AnyAssigned(type.base) : Undefined(type.base), value);
}

class Surveyor {
 public:
  Surveyor(Program& program, const GeneratorOptions& options, SurveyDepth depth)
      : program_(program),
        options_(options),
        writes_(CountWrites(program)),
        states_(writes_.size()) {
    survey_.facts.resize(writes_.size());
    for (VariableId id = 0; id < writes_.size(); ++id) {
      const Variable& variable = program.variables[id];
      if (variable.storage <= Storage::kPrivate) continue;
      survey_.facts[id] = SeededFacts(variable, options.stage);
      states_[id] = {.has_facts = true};
      asks_helpers_plainly_ |= variable.name == "gl_HelperInvocation";
    }
    FindCounters();
    if (depth == SurveyDepth::kRisksOnly) return;
    const std::vector<Place> places = ListPlaces(program);
    survey_.situations.resize(places.size());
    for (size_t i = 0; i < places.size(); ++i) places_[places[i].block].push_back(i);
  }

  Survey Run() {
    for (int run = 0; run < kMaxRuns && std::exchange(has_changed_, false); ++run) {
      survey_.risks = 0;
      survey_.unbounded_loops = 0;
      is_recorded_.assign(survey_.situations.size(), false);
      at_ = {.reconverges = options_.features.reconvergence};
      for (const Stmt& global : program_.globals) Declare(global.variable, global.expr);
      at_.locals.clear();
      RunBlock(program_.functions[program_.main].body);
    }
    return std::move(survey_);
  }

 private:
  void FindCounters() {
    for (const Function& function : program_.functions) {
      ForEachStmt(function.body, [&](const Stmt& stmt) {
        const std::optional<CountedLoop> loop = stmt.IsLoop() ? AsCountedLoop(stmt) : std::nullopt;
        if (!loop || (loop->flag && writes_[*loop->flag] != 1)) return;
        if (loop->flag) states_[*loop->flag].is_flag = true;
        if (writes_[loop->counter] == 1) states_[loop->counter].is_counter = true;
      });
    }
  }

  bool HasHelpers() const {
    return options_.stage == shader::Stage::kFragment && !at_.ExcludesHelpers();
  }
  bool IsReassigned(VariableId id) const { return writes_[id] > 0 && !states_[id].is_counter; }

  void Learn(VariableId id, Facts value) {
    value.spread = std::max(value.spread, Spread::kUniform);
    if (IsReassigned(id)) value = Widened(program_.variables[id].type, value);
    Facts& known = survey_.facts[id];
    if (std::exchange(states_[id].has_facts, true)) {
      value = Join(known, value);
      has_changed_ |= value != known;
    }
    known = value;
  }

  void Enter(VariableId id, const std::optional<Facts>& value) {
    states_[id].depth = at_.frames.size();
    states_[id].is_unwritten = !value;
    states_[id].first = value.value_or(Undefined(Base::kInt));
    if (value) Learn(id, *value);
    at_.locals.push_back({id, at_.frames.size(), IsReassigned(id) && !states_[id].is_flag,
                          kAssignedEnvelope.magnitude / 4});
  }

  void Declare(VariableId id, const std::optional<Expr>& initialiser) {
    const Storage storage = program_.variables[id].storage;
    if (storage == Storage::kInput || storage == Storage::kUniform || storage == Storage::kBuffer)
      return;
    Enter(id, initialiser ? std::optional(Evaluate(*initialiser)) : std::nullopt);
  }

  // Expressions.

  Facts Read(VariableId id) {
    survey_.risks += states_[id].is_unwritten;
    Facts facts = survey_.facts[id];
    facts.live_only = facts.live_only && HasHelpers();
    return facts;
  }

  // How the choice of the part that is written varies.
  Facts EvaluateTarget(const Expr& target, Use use) {
    if (!IsAccess(target.op)) return {};
    const Facts outer = EvaluateTarget(target.operands[0], use);
    if (target.op != Op::kIndex) return outer;
    const Facts position = Evaluate(target.operands[1]);
    survey_.risks += IndexRisks(program_, at_, target, position, use);
    return DependingOn(outer, position);
  }

  void Write(const Expr& target, Facts value, Use use = Use::kWrite) {
    value = DependingOn(value, EvaluateTarget(target, use));
    const Expr& root = RootOf(target);
    if (root.op != Op::kVariable) return;
    const Variable& variable = program_.variables[root.value];
    VariableState& state = states_[root.value];
    if (at_.frames.size() <= state.depth) state.is_unwritten = false;
    if (variable.storage > Storage::kPrivate || IsSinkName(variable.name)) {
      survey_.risks += value.error > kMaxOutputError;
      if (variable.storage == Storage::kBuffer && !HasKnownRole(target))
        Learn(root.value, Undefined(Base::kFloat));
      return;
    }
    value.spread = std::max(value.spread, at_.Flow(state.depth));
    if (target.type.base < Base::kFloat && variable.type.base == Base::kStruct) {
      value = DependingOn({.error = value.error}, value);
    }
    if (state.is_counter) value = DependingOn(survey_.facts[root.value], value);
    Learn(root.value, value);
  }

  // Whether the member of a storage block that `access` is part of is a slot or a counter.
  bool HasKnownRole(const Expr& access) const {
    if (!IsAccess(access.op)) return false;
    const Expr& whole = access.operands[0];
    if (access.op != Op::kMember || !program_.structs[whole.type.id].is_block)
      return HasKnownRole(whole);
    return IsWrittenMember(program_.structs[whole.type.id].members[access.value].name);
  }

  Facts EvaluateAssignment(const Expr& expr) {
    const Expr& target = expr.operands[0];
    Facts value = IsIncrement(expr.op) ? ExactNumber(1) : Evaluate(expr.operands[1]);
    if (expr.op != Op::kAssign) {
      const Facts old = Evaluate(target);
      const Op op = expr.op == Op::kUpdate ? static_cast<Op>(expr.value) : Op::kAdd;
      // Bounds are so generous that a few terms more do not make a sum round.
      const bool is_sum = op == Op::kAdd || op == Op::kSubtract;
      const Facts result = is_sum ? value : InferBinary(op, target.type, old, value);
      value = DependingOn(DependingOn(result, value), old);
    }
    Write(target, value);
    return expr.op == Op::kAssign ? value : DependingOn(Undefined(expr.type.base), value);
  }

  // The operands after the first run only in the lanes that it picks.
  void EvaluateOperands(const Expr& expr) {
    const bool branches = expr.op == Op::kSelect || expr.op == Op::kAnd || expr.op == Op::kOr;
    for (size_t i = 0; i < expr.operands.size(); ++i) {
      const bool is_written = expr.op >= Op::kCall && WritesOperand(program_, expr, i);
      const Facts facts = is_written ? Facts{} : Evaluate(expr.operands[i]);
      stack_.push_back(facts);
      if (!branches || i > 0) continue;
      survey_.risks += !IsDecided(facts);
      at_.frames.push_back({.spread = facts.spread});
    }
    if (branches) at_.frames.pop_back();
  }

  void NoteBuiltin(const Expr& call, std::span<const Facts> operands, const Facts& result) {
    survey_.risks += BuiltinRisks(program_, at_, call, operands, HasHelpers());
    if (call.Is(BuiltinKind::kBarrier)) {
      at_.phase = at_.phase == Phase::kOwn ? Phase::kUnknown : Phase::kOwn;
      at_.phase_depth = at_.frames.size();
    }
    const bool is_exact = std::ranges::all_of(operands, &Facts::IsExact);
    for (size_t i = 0; i < call.operands.size(); ++i) {
      if (!WritesOperand(program_, call, i)) continue;
      const Expr& target = call.operands[i];
      const Facts written = is_exact ? AnyAssigned(target.type.base) : Undefined(target.type.base);
      Write(target, DependingOn(written, result),
            call.Is(BuiltinKind::kAtomic) ? Use::kAtomic : Use::kWrite);
    }
  }

  void Descend() {
    if (++steps_ > kMaxSteps || ++recursion_ > kMaxRecursion) throw TooLarge();
  }

  Facts Evaluate(const Expr& expr) {
    Descend();
    const Facts facts = EvaluateNode(expr);
    --recursion_;
    return facts;
  }

  Facts EvaluateNode(const Expr& expr) {
    if (expr.op == Op::kVariable) return Read(expr.value);
    if (expr.op == Op::kAssign || expr.op == Op::kUpdate || IsIncrement(expr.op))
      return EvaluateAssignment(expr);
    const size_t first = stack_.size();
    EvaluateOperands(expr);
    const std::span<const Facts> operands = std::span(stack_).subspan(first);
    Facts facts;
    if (expr.op == Op::kCall) {
      facts = RunCall(expr, {operands.begin(), operands.end()});
    } else {
      facts = Infer(program_, expr, operands, HasHelpers());
      if (expr.op == Op::kIndex)
        survey_.risks += IndexRisks(program_, at_, expr, operands[1], Use::kRead);
      if (expr.op == Op::kBuiltin) NoteBuiltin(expr, operands, facts);
    }
    stack_.resize(first);
    return facts;
  }

  Facts RunCall(const Expr& call, std::vector<Facts> arguments) {
    const Function& function = program_.functions[call.value];

    const auto is_output_only = [&](size_t i) {
      return program_.variables[function.parameters[i]].qualifiers.Has("out");
    };
    for (size_t i = 0; i < arguments.size(); ++i) {
      if (WritesOperand(program_, call, i) && !is_output_only(i))
        arguments[i] = Evaluate(call.operands[i]);
    }
    std::vector<Local> callers_locals = std::exchange(at_.locals, {});
    const Type callers_result = std::exchange(at_.result, function.result);
    const std::optional<Facts> callers_returned = std::exchange(returned_, std::nullopt);
    at_.frames.push_back({.kind = Frame::Kind::kFunction});
    for (size_t i = 0; i < arguments.size(); ++i) {
      Enter(function.parameters[i], is_output_only(i) ? std::nullopt : std::optional(arguments[i]));
    }
    RunBlock(function.body);
    const bool falls_off = function.body.empty() || function.body.back().kind != StmtKind::kReturn;
    survey_.risks += falls_off && function.result.base != Base::kVoid;
    for (size_t i = 0; i < arguments.size(); ++i) {
      if (WritesOperand(program_, call, i)) arguments[i] = Read(function.parameters[i]);
    }
    const Facts exits = {.spread = at_.frames.back().spread};
    at_.frames.pop_back();
    at_.result = callers_result;
    at_.locals = std::move(callers_locals);

    for (size_t i = 0; i < arguments.size(); ++i) {
      if (WritesOperand(program_, call, i))
        Write(call.operands[i], DependingOn(arguments[i], exits));
    }
    return DependingOn(std::exchange(returned_, callers_returned).value_or(Facts{}), exits);
  }

  // Statements.

  Spread Decide(const Expr& condition) {
    const Facts facts = Evaluate(condition);
    survey_.risks += !IsDecided(facts);
    return facts.spread;
  }

  void Open(const Frame& frame, const Stmt* owner = nullptr) {
    if (at_.frames.size() == kMaxFrames) throw TooLarge();
    at_.frames.push_back(frame);
    if (owner != nullptr) Raise(at_.frames.back().spread, left_by_jumps_[owner]);
  }

  // A jump may have made the frame more divergent than its earlier statements were told.
  void Close(const Stmt& owner, Spread assumed) {
    has_changed_ |= at_.frames.back().spread > assumed;
    left_by_jumps_[&owner] = at_.frames.back().spread;
    at_.frames.pop_back();
  }

  static void Raise(Spread& spread, Spread least) { spread = std::max(spread, least); }

  void RunIf(const Stmt& stmt) {
    const Expr& condition = *stmt.expr;
    Open({.spread = Decide(condition)});
    RunBlock(stmt.other);
    Frame& frame = at_.frames.back();
    frame.excludes_helpers =
        condition.op == Op::kNot && IsHelperQuery(program_, condition.operands[0]) &&
        !AnyStmt(stmt.body, [](const Stmt& s) { return s.kind == StmtKind::kDemote; });
    if (condition.op == Op::kEqual &&
        std::ranges::all_of(condition.operands,
                            [](const Expr& e) { return e.op == Op::kVariable; }) &&
        program_.variables[condition.operands[0].value].name == kSlotName) {
      frame.own_slot = condition.operands[1].value;
    }
    RunBlock(stmt.body);
    at_.frames.pop_back();
  }

  void RunSwitch(const Stmt& stmt) {
    Open({.kind = Frame::Kind::kSwitch, .spread = Decide(*stmt.expr)}, &stmt);
    const Spread assumed = at_.frames.back().spread;
    at_.frames.back().is_tangled = assumed > Spread::kWave && FallsThrough(stmt);
    RunBlock(stmt.body);
    Close(stmt, assumed);
  }

  // The values that a loop's counter takes, or nothing if it may wrap or never get to its limit.
  std::optional<Facts> CounterRange(const CountedLoop& loop) {
    const Base base = program_.variables[loop.counter].type.base;
    const Facts any = base == Base::kFloat ? AnyAssigned(base) : AnyOf(base);
    const Facts first = states_[loop.counter].first;
    // The limit may name the counter, whose range is not known yet.
    Facts& counter = survey_.facts[loop.counter];
    double& far_end = loop.step > 0 ? counter.high : counter.low;
    const double known = std::exchange(far_end, loop.step > 0 ? any.high : any.low);
    const Facts limit = Evaluate(*loop.limit);
    far_end = known;

    const int past_limit = std::abs(loop.step) - 1 + loop.includes_limit;
    const int past_first = loop.steps_before_test ? std::abs(loop.step) : 0;
    const Facts range =
        loop.step > 0 ? Range(first.low, std::max(limit.high + past_limit, first.high + past_first))
                      : Range(std::min(limit.low - past_limit, first.low - past_first), first.high);
    const bool is_known = limit.IsExact() && first.IsExact() && limit.grid <= 0 &&
                          first.grid <= 0 && range.Within(any.low, any.high);
    return is_known ? std::optional(range) : std::nullopt;
  }

  // Bounds the loop's trips and its counter, which has its first value.
  void Count(const Stmt& stmt) {
    std::optional<CountedLoop> loop = AsCountedLoop(stmt);
    if (loop && !states_[loop->counter].is_counter) loop.reset();
    const std::optional<Facts> range = loop ? CounterRange(*loop) : std::nullopt;
    const double trips =
        range ? std::floor((range->high - range->low) / std::abs(loop->step)) : kUnbounded;
    const bool is_bounded = trips <= kMaxTrips;
    at_.frames.back().trips = is_bounded ? static_cast<int>(std::max(trips, 1.0)) : kMaxTrips;
    survey_.unbounded_loops += !is_bounded;
    survey_.risks += !is_bounded + (at_.Trips() > kMaxTrips);
    if (!loop) return;
    // An outer loop would come back to it with the counter already run up.
    survey_.risks += at_.Trips(states_[loop->counter].depth) > at_.frames.back().trips;
    Facts& counter = survey_.facts[loop->counter];
    counter = Join(counter, range.value_or(AnyOf(program_.variables[loop->counter].type.base)));
    Raise(counter.spread, at_.Flow(states_[loop->counter].depth));
  }

  void RunLoop(const Stmt& stmt) {
    const size_t first = at_.locals.size();
    Open({.kind = Frame::Kind::kLoop, .may_continue = stmt.expr.has_value()}, &stmt);
    for (const Stmt& start : stmt.other) RunStmt(start);
    Count(stmt);
    const auto test = [&] {
      const Spread spread = stmt.expr ? Decide(*stmt.expr) : Spread::kConstant;
      Raise(at_.frames.back().spread, spread);
    };
    if (stmt.kind != StmtKind::kDoWhile) test();
    const Spread assumed = at_.frames.back().spread;
    RunBlock(stmt.body);
    if (stmt.kind == StmtKind::kDoWhile) test();
    if (stmt.step) Evaluate(*stmt.step);
    at_.locals.resize(first);
    Close(stmt, assumed);
  }

  void RunJump(const Stmt& stmt) {
    if (stmt.kind == StmtKind::kReturn) {
      const Facts value = stmt.expr ? Evaluate(*stmt.expr) : Facts{};
      returned_ = returned_ ? Join(*returned_, value) : value;
      survey_.risks += options_.stage == shader::Stage::kCompute && at_.IsInMain();
      survey_.risks += std::ranges::any_of(at_.locals, [&](const Local& local) {
        return states_[local.id].is_unwritten && program_.variables[local.id].qualifiers.Has("out");
      });
    }
    // A loop that tests at its end is no longer counted once it has a continue, which is a risk.
    const bool is_continue = stmt.kind == StmtKind::kContinue;
    for (Frame& frame : at_.frames) frame.may_continue |= is_continue;
    const std::optional<size_t> target = at_.TargetOf(stmt.kind);
    if (!target) return;
    survey_.risks += at_.phase != Phase::kOwn && *target < at_.phase_depth;
    for (size_t i = *target; i < at_.frames.size(); ++i) {
      if (i == *target || at_.frames[i].kind == Frame::Kind::kLoop)
        Raise(at_.frames[i].spread, at_.Flow(i));
    }
  }

  void RunStmt(const Stmt& stmt) {
    switch (stmt.kind) {
      case StmtKind::kExpression: Evaluate(*stmt.expr); return;
      case StmtKind::kDeclare: return Declare(stmt.variable, stmt.expr);
      case StmtKind::kBlock: return RunBlock(stmt.body);
      case StmtKind::kIf: return RunIf(stmt);
      case StmtKind::kSwitch: return RunSwitch(stmt);
      case StmtKind::kCase: return;
      case StmtKind::kFor:
      case StmtKind::kWhile:
      case StmtKind::kDoWhile: return RunLoop(stmt);
      case StmtKind::kBreak:
      case StmtKind::kContinue:
      case StmtKind::kReturn:
      case StmtKind::kDiscard: return RunJump(stmt);
      case StmtKind::kDemote: survey_.risks += asks_helpers_plainly_ || !HasHelpers(); return;
    }
  }

  // A function that is called from several places keeps the most divergent of its situations.
  void Record(size_t place) {
    Situation& situation = survey_.situations[place];
    if (is_recorded_[place] && situation.Flow() >= at_.Flow()) return;
    is_recorded_[place] = true;
    std::vector<Local> all = std::move(at_.locals);
    at_.locals = std::move(situation.locals);
    at_.locals.clear();
    for (const Local& local : std::span(all).last(std::min(all.size(), kMaxRecordedLocals))) {
      if (!states_[local.id].is_unwritten && CanFill(program_, program_.variables[local.id].type)) {
        at_.locals.push_back(local);
      }
    }
    situation = at_;
    at_.locals = std::move(all);
  }

  void RunBlock(const Block& block) {
    const size_t first = at_.locals.size();
    const Phase phase = at_.phase;
    Descend();
    const auto places = places_.find(&block);
    for (size_t i = 0; i <= block.size(); ++i) {
      if (places != places_.end()) Record(places->second[i]);
      if (i == block.size()) break;
      if (IsCallOf(block[i], BuiltinKind::kBarrier))
        NoteFence(i > 0 && FencesBuffers(block[i - 1]));
      RunStmt(block[i]);
    }
    --recursion_;
    survey_.risks += at_.phase != phase;
    at_.locals.resize(first);
  }

  // A phase that begins by ordering buffers must end so too.
  void NoteFence(bool orders_buffers) {
    if (at_.phase == Phase::kOwn) at_.orders_buffers = orders_buffers;
    survey_.risks += at_.orders_buffers && !orders_buffers;
  }

  static bool IsCallOf(const Stmt& stmt, auto callee) {
    return stmt.kind == StmtKind::kExpression && stmt.expr->Is(callee);
  }

  static bool FencesBuffers(const Stmt& stmt) {
    return std::ranges::any_of(kBufferFences, [&](Builtin fence) { return IsCallOf(stmt, fence); });
  }

  const Program& program_;
  const GeneratorOptions& options_;
  const std::vector<int> writes_;
  std::vector<VariableState> states_;
  std::unordered_map<const Block*, std::vector<size_t>> places_;
  std::unordered_map<const Stmt*, Spread> left_by_jumps_;
  std::vector<bool> is_recorded_;
  std::vector<Facts> stack_;  // The operands of the expressions that are being evaluated.
  Situation at_;
  std::optional<Facts> returned_;
  Survey survey_;
  bool asks_helpers_plainly_ = false;
  bool has_changed_ = true;
  int steps_ = 0;
  int recursion_ = 0;
};

}  // namespace

std::optional<Survey> TakeSurvey(Program& program, const GeneratorOptions& options,
                                 SurveyDepth depth) {
  if (!IsWellFormed(program)) return std::nullopt;
  try {
    return Surveyor(program, options, depth).Run();
  } catch (const TooLarge&) {
    return std::nullopt;
  }
}

}  // namespace wavediff::fuzz
