#include "oracle/reference/wave.h"

#include <fmt/format.h>

#include <algorithm>

#include "oracle/reference/freedoms.h"

namespace wavediff::oracle::reference {
namespace {

constexpr size_t kMaxSideEffects = 4096;
constexpr size_t kMaxDerivatives = 512;

// Why an op gives an undefined result when nothing before it did.
std::string_view CauseOfUndefined(Opcode code) {
  switch (code) {
    case Opcode::kCopy:
    case Opcode::kLoadIndexed: return "a variable is read before it is written";
    case Opcode::kLess:
    case Opcode::kLessEqual:
    case Opcode::kEqual:
    case Opcode::kIEqual:
    case Opcode::kSLess:
    case Opcode::kULess: return "a comparison depends on rounding";
    case Opcode::kDivide: return "a division by zero, or one that overflows";
    case Opcode::kSDivide:
    case Opcode::kUDivide: return "an integer division by zero, or one that overflows";
    case Opcode::kSModulo:
    case Opcode::kUModulo: return "a remainder by zero, or with a negative operand";
    case Opcode::kShiftLeft:
    case Opcode::kShiftRight:
    case Opcode::kShiftRightSigned: return "a shift by less than 0, or by the width or more";
    case Opcode::kFloatToInt:
    case Opcode::kFloatToUint: return "a float does not fit the integer that it is converted to";
    case Opcode::kFloatBits:
    case Opcode::kToHalf: return "a float's bits depend on rounding or on the sign of a zero";
    case Opcode::kIndex: return "an index is out of range";
    case Opcode::kRequire: return "a built-in function's argument is outside its domain";
    case Opcode::kDerivative: return "a derivative where not all lanes of the quad run together";
    case Opcode::kIsUniform:
      return "an index that must be uniform differs between lanes; a descriptor's needs "
             "nonuniformEXT";
    case Opcode::kLoad: return "a load races with a store, or reads no defined value";
    case Opcode::kAtomic: return "an atomic's result depends on the order of invocations";
    case Opcode::kIsHelper: return "gl_HelperInvocation is read after a demote";
    default: break;
  }
  switch (UnitOf(code)) {
    case Unit::kFloat: return "a float is NaN or infinite";
    case Unit::kFunction: return "a built-in function overflows or is outside its domain";
    case Unit::kCrossLane: return "a subgroup result depends on helpers or inactive lanes";
    case Unit::kLaunch: return "an input is missing, NaN or infinite";
    case Unit::kTexture: return "a texture lookup is out of range or depends on rounding";
    default: return "an integer depends on rounding";
  }
}

}  // namespace

Wave::Wave(const World& world)
    : world_(world),
      program_(world.program),
      judge_(!world.options.best_guess),
      freedoms_(world.options.freedoms),
      registers_(std::make_unique_for_overwrite<Value[]>(program_.registers)),
      regions_(program_.regions),
      outputs_(program_.output_variables) {
  for (uint32_t n = 0; n < program_.registers; ++n) registers_[n].bits = {};
  Value* value = &registers_[program_.variables];
  for (const Constant& constant : program_.constants) {
    Fill(*value, constant.bits);
    if (constant.is_float && judge_) AdmitFloats(*value, kAllLanes);
    ++value;
  }
}

void Wave::Start(uint32_t group, uint32_t index) {
  launch_.emplace(program_.module->interface(), world_.inputs, index);
  const LaneMask stippled = launch_->StippledOut();
  active_ = launch_->running();
  first_helpers_ = (active_ & ~launch_->live()) | stippled;
  actor_ = {.group = group, .wave = index, .helpers = first_helpers_};
  position_ = 0;
  steps_ = 0;
  discarded_ = rejoined_quads_ = LaneMask();
  diverged_ = false;
  for (OutputWrites& output : outputs_) output.written = LaneMask();
  result().launched = launch_->live();
  result().demoted = stippled;
}

Step Wave::MakeStep(const Op& op) {
  return {op, program_.operands.data() + op.operands, registers_.get(), active_, judge_, steps_};
}

Progress Wave::Run() {
  stop_.reset();
  if (position_ == 0 && active_.None()) return Progress::kFinished;
  while (!stop_) RunOp(MakeStep(program_.ops[position_++]));
  world_.expectation.steps = std::max(world_.expectation.steps, steps_);
  return *stop_;
}

void Wave::PassBarrier(bool buffers_fenced) {
  ++actor_.barriers;
  if (buffers_fenced) ++actor_.fenced_barriers;
}

void Wave::RunOp(const Step& step) {
  const Op& op = step.op;
  switch (UnitOf(op.code)) {
    case Unit::kFloat: RunFloatOp(step); break;
    case Unit::kFunction: RunFloatFunction(step); break;
    case Unit::kWide: RunWideOp(step); break;
    case Unit::kInteger: RunIntegerOp(step); break;
    case Unit::kCrossLane: RunCrossLane(step); break;
    case Unit::kLaunch: launch_->Run(step); break;
    case Unit::kTexture:
      if (!world_.textures.Run(step)) world_.expectation.may_misbehave = true;
      break;
    case Unit::kMemory: RunMemory(step); break;
    case Unit::kWave: RunWaveOp(step); break;
  }
  ApplyFreedoms(step);
  if (op.code == Opcode::kLess || op.code == Opcode::kLessEqual || op.code == Opcode::kEqual) {
    NoteCompared(step.Source(0));
    NoteCompared(step.Source(1));
  }
  for (int n = 0; n < op.results; ++n) {
    Value& result = step.Result(n);
    if (!KeepsDenormals(op.code)) result.unflushed = LaneMask();
    if (!compared_denormals_.empty()) LetComparedFlush(result);
    if (!judge_) {
      result.MakeExact();
    } else if ((result.undefined & step.active & ~actor_.helpers).Any() &&
               world_.expectation.first_undefined.empty() &&
               (op.code != Opcode::kAtomic || op.flag)) {
      NoteUndefined(op, CauseOfUndefined(PlainCode(op)));
    }
  }
}

void Wave::ApplyFreedoms(const Step& step) {
  if (freedoms_.rewrites_floats) AllowRewrites(step);
  if (freedoms_.quad_needs_one_texture && step.op.code == Opcode::kTexture)
    world_.textures.RequireOnePerQuad(step);
  if (freedoms_.has_undefined_behaviour && step.op.code == Opcode::kLoad) {
    const bool has_company = freedoms_.discard_may_demote && discarded_.Any();
    RequireUniformPushIndex(step, program_.accesses[step.op.b], has_company);
  }
  if (freedoms_.packs_waves_freely && TellsPlaceInWave(step.op))
    step.Result().MakeUndefined(kAllLanes);
  if (freedoms_.has_undefined_behaviour && MayHaveUndefinedBehaviour(step)) {
    Abandon(step.op, fmt::format("in SPIR-V this is undefined behaviour: {}",
                                 CauseOfUndefined(PlainCode(step.op))));
  }
}

// Compilers turn a comparison and a choice between its operands into a minimum or a maximum, which
// may flush. The choice can be of any copy of the operand, or of another load of it.
void Wave::NoteCompared(const Value& value) {
  const size_t known = compared_denormals_.size();
  for (const int lane : value.interval& active_) {
    if (!IsOrdinary(value.Float(lane))) compared_denormals_.insert(value.bits[lane] << 1);
  }
  if (compared_denormals_.size() == known) return;
  for (uint32_t n = 0; n < program_.registers; ++n) LetComparedFlush(registers_[n]);
  steps_ += program_.registers / 16;
}

void Wave::LetComparedFlush(Value& value) const {
  for (const int lane : value.Denormals()) {
    if (compared_denormals_.contains(value.bits[lane] << 1))
      value.unflushed &= ~LaneMask::Lane(lane);
  }
}

Company Wave::company() const {
  const LaneMask running_on = freedoms_.discard_may_demote ? discarded_ : LaneMask();
  const bool is_apart = freedoms_.lanes_may_stay_apart && active_ != launch_->running();
  return {.helpers = actor_.helpers | running_on,
          .unsure = actor_.unsure | running_on,
          .split_quads = is_apart ? kAllLanes : split_quads_,
          .split = split_ || is_apart || freedoms_.packs_waves_freely};
}

void Wave::RunCrossLane(const Step& step) {
  RunCrossLaneOp(step, company());
  const Opcode code = step.op.code;
  if (code == Opcode::kDerivative && step.op.b != kNoEvent) RecordDerivative(step);
  const LaneMask defined = active_ & ~actor_.helpers & ~step.Result().undefined;
  const bool in_quad = code == Opcode::kDerivative || code == Opcode::kQuadRead;
  if (code != Opcode::kIsUniform &&
      (in_quad ? (defined & rejoined_quads_).Any() : defined.Any() && diverged_)) {
    world_.expectation.rests_on_reconvergence = true;
  }
}

void Wave::RunMemory(const Step& step) {
  const AccessOutcome outcome = world_.memory.Run(step, actor_);
  if (outcome != AccessOutcome::kFine) world_.expectation.may_misbehave = true;
  if (outcome == AccessOutcome::kMayCorrupt) Abandon(step.op, world_.memory.DescribeMiss());
  CheckSteps(step.op);
}

void Wave::RunWaveOp(const Step& step) {
  const Op& op = step.op;
  steps_ += op.steps;
  const LaneMask live = active_ & ~actor_.helpers;
  switch (op.code) {
    case Opcode::kAssign:
      Assign(registers_[op.a], step.Source(0), active_);
      return NoteWrite(op, op.a, active_);
    case Opcode::kForget:
      for (uint32_t n = 0; n < op.b; ++n) Blend(registers_[op.a + n].bits, {}, active_);
      return Forget(op.a, op.b, judge_ ? active_ : LaneMask());
    case Opcode::kLoadIndexed: return LoadIndexed(step);
    case Opcode::kStoreIndexed: return StoreIndexed(step);
    case Opcode::kIsHelper:
      FillBool(step.Result(), actor_.helpers);
      if (op.flag) step.Result().MakeUndefined(actor_.helpers & ~first_helpers_);
      return;
    case Opcode::kSideEffect:
      if (live.Any() && CanRecord(result().side_effects.size(), kMaxSideEffects)) {
        result().side_effects.push_back({op.site, program_.Line(op), live});
      }
      return;
    case Opcode::kBufferFence: actor_.unfenced &= ~active_ | actor_.unsure; return;
    case Opcode::kSubgroupBarrier:
      if (active_ == launch_->running() && actor_.unsure.None()) ++actor_.subgroup_barriers;
      return;
    case Opcode::kBarrier:
      stop_ = Progress::kAtBarrier;
      if (judge_ && (active_ != launch_->running() || actor_.unsure.Any())) {
        Abandon(op, "not every invocation reaches the barrier");
      }
      return;
    case Opcode::kDemote:
      // Whether an unsure lane is live is settled when it turns out to be undecided.
      result().demoted |= live;
      actor_.helpers |= active_;
      return;
    case Opcode::kDiscard:
      discarded_ |= active_;
      world_.expectation.may_misbehave |= freedoms_.discard_may_demote;
      diverged_ = true;
      active_ = LaneMask();
      position_ = op.b;
      return;
    case Opcode::kLeave: return Leave(op, active_);
    case Opcode::kLeaveIf: return Branch(step);
    case Opcode::kRepeat: position_ = op.a; return CheckSteps(op);
    case Opcode::kEnd: return End(op);
    default: return;
  }
}

void Wave::NoteWrite(const Op& op, uint32_t variable, LaneMask lanes) {
  if (variable >= outputs_.size()) return;
  outputs_[variable].written |= lanes;
  PerLane<uint32_t> line;
  line.fill(program_.Line(op));
  Blend(outputs_[variable].lines, line, lanes);
}

void Wave::Forget(uint32_t first, uint32_t count, LaneMask lanes) {
  for (uint32_t n = first; n < first + count; ++n) registers_[n].MakeUndefined(lanes);
  steps_ += count / 16;
}

void Wave::LoadIndexed(const Step& step) {
  const Value& offset = step.Source(0);
  Value& result = step.Result();
  for (const int lane : active_) {
    result.CopyLane(lane, registers_[step.op.a + offset.bits[lane]], lane);
  }
  result.MakeUndefined(offset.Inexact());
  if ((offset.undefined & active_).Any()) world_.expectation.may_misbehave = true;
}

void Wave::StoreIndexed(const Step& step) {
  const Op& op = step.op;
  const Value& offset = step.Source(0);
  if ((offset.undefined & active_ & ~actor_.unsure).Any()) {
    return Abandon(op, "a store to an array may be out of bounds; clamp its index");
  }
  for (const int lane : active_) {
    const uint32_t variable = op.a + offset.bits[lane];
    registers_[variable].CopyLane(lane, step.Source(1), lane);
    NoteWrite(op, variable, LaneMask::Lane(lane));
  }
  for (const int lane : active_& offset.interval) {
    const IntRange range = offset.IntegerRange(lane);
    Forget(op.a + range.low, range.high - range.low + 1, LaneMask::Lane(lane));
  }
  CheckSteps(op);
}

void Wave::Wait(Region& region, LaneMask lanes) {
  rejoined_quads_ |= region.waiting.WholeQuads() & lanes.WholeQuads();
  region.waiting |= lanes;
}

void Wave::Leave(const Op& op, LaneMask lanes) {
  Wait(regions_[op.a], lanes);
  active_ &= ~lanes;
  if (active_.None()) position_ = op.b;
}

void Wave::Branch(const Step& step) {
  const Value& condition = step.Source(0);
  // A lane that is unsure already has this branch within the code in doubt.
  const LaneMask unsure = condition.Inexact() & active_ & ~actor_.unsure;
  if (unsure.Any()) {
    NoteUndefined(step.op, "a branch depends on an undefined value");
    if ((actor_.unsure & launch_->live()).None()) {
      sure_side_effects_ = result().side_effects.size();
      sure_derivatives_ = result().derivatives.size();
    }
    Doubt(step.op, unsure);
  }
  const LaneMask leaving = active_ & (step.op.flag ? TrueLanes(condition) : ~TrueLanes(condition));
  diverged_ = diverged_ || (leaving.Any() && leaving != active_);
  Leave(step.op, leaving);
}

void Wave::End(const Op& op) {
  Region& region = regions_[op.depth];
  if (op.a != 0 && active_.Any() && region.waiting.Any()) {
    const LaneMask quads = active_.WholeQuads() & region.waiting.WholeQuads();
    regions_[op.a].split = split_ = true;
    regions_[op.a].split_quads |= quads;
    split_quads_ |= quads;
  }
  Wait(region, active_);
  active_ = region.waiting;
  if (region.unsure.Any()) Recover(op);
  const bool was_split = region.split;
  region = {};
  if (was_split) {
    split_ = false;
    split_quads_ = LaneMask();
    for (uint32_t depth = 0; depth < op.depth; ++depth) {
      split_ = split_ || regions_[depth].split;
      split_quads_ |= regions_[depth].split_quads;
    }
  }
  if (op.depth == 0) {
    if (!stop_) Finish();
  } else if (active_.None()) {
    position_ = op.b;
  }
}

void Wave::Doubt(const Op& branch, LaneMask lanes) {
  const DoubtfulCode code = CodeInDoubt(program_, &branch - program_.ops.data());
  steps_ += code.end - code.first;
  Region& target = regions_[code.region];
  const Op* store =
      FindWildStore(program_, code, registers_.get(), world_.memory, lanes, actor_.helpers);
  for (const int lane : store != nullptr ? lanes : LaneMask()) {
    if (FollowEveryPath(program_, code, branch, registers_.get(), world_.memory, lane,
                        target.bounds, steps_))
      continue;
    return Abandon(
        *store,
        fmt::format("the branch on line {} rests on rounding or on an undefined value, "
                    "and {}",
                    program_.Line(branch),
                    store->code == Opcode::kStoreIndexed
                        ? "a store to an array after it may be out of bounds; clamp its index"
                        : world_.memory.DescribeMiss()));
  }
  target.doubt_from = target.unsure.Any() ? std::min(target.doubt_from, code.first) : code.first;
  target.unsure |= lanes;
  actor_.unsure |= lanes;
}

void Wave::Recover(const Op& end) {
  const LaneMask lanes = regions_[end.depth].unsure;
  const uint32_t from = regions_[end.depth].doubt_from;
  bool has_events = false;
  for (uint32_t index = from; index < position_; ++index) {
    const Op& op = program_.ops[index];
    switch (op.code) {
      case Opcode::kBarrier: return Abandon(op, "not every invocation surely reaches the barrier");
      case Opcode::kSideEffect:
      case Opcode::kDerivative: has_events = true; break;
      case Opcode::kRepeat:
      case Opcode::kIndex: world_.expectation.may_misbehave = true; break;
      default: break;
    }
  }
  steps_ += (position_ - from) / 4;

  // A lane that was demoted only by its guess may still have stored.
  const LaneMask helpers = actor_.helpers;
  if (end.depth == 0) actor_.helpers = first_helpers_;
  for (uint32_t index = from; index < position_ && !stop_; ++index) {
    SpoilWrites(program_.ops[index], lanes);
    CheckSteps(end);
  }
  for (const auto& [variable, lane, range] : regions_[end.depth].bounds)
    registers_[variable].SetIntegerRange(lane, range);
  actor_.helpers = helpers;
  actor_.unsure &= ~lanes;
  if (end.depth == 0) {
    result().undecided = lanes & launch_->live();
  } else if (has_events && (lanes & ~helpers).Any() && world_.options.record_events) {
    result().side_effects.resize(std::min(sure_side_effects_, result().side_effects.size()));
    result().derivatives.resize(std::min(sure_derivatives_, result().derivatives.size()));
    result().events_complete = false;
  }
}

void Wave::SpoilWrites(const Op& op, LaneMask lanes) {
  switch (op.code) {
    case Opcode::kAssign: Forget(op.a, 1, lanes); return NoteWrite(op, op.a, lanes);
    case Opcode::kStoreIndexed: return Forget(op.a, op.b + 1, lanes);
    case Opcode::kStore:
    case Opcode::kAtomic: steps_ += world_.memory.Spoil(op, lanes, actor_) / 4; return;
    default: return;
  }
}

bool Wave::CanRecord(size_t count, size_t limit) {
  if (!world_.options.record_events || !result().events_complete) return false;
  result().events_complete = count < limit;
  return count < limit;
}

void Wave::RecordDerivative(const Step& step) {
  const LaneMask live = active_ & ~actor_.helpers;
  if (live.None() || !CanRecord(result().derivatives.size(), kMaxDerivatives)) return;
  ExpectedDerivative& event = result().derivatives.emplace_back();
  event.site = step.op.site;
  event.axis = step.op.a % 2 == 0 ? isa::Axis::kX : isa::Axis::kY;
  event.component = static_cast<uint8_t>(step.op.b);
  event.line = program_.Line(step.op);
  event.lanes = live;
  event.in_divergent_flow = active_ != launch_->running();
  ToExpected(step.Result(), true, live, event.values);
}

void Wave::NoteUndefined(const Op& op, std::string_view what) {
  if (!world_.expectation.first_undefined.empty()) return;
  world_.expectation.first_undefined = what;
  world_.expectation.first_undefined_line = program_.Line(op);
}

void Wave::Abandon(const Op& op, std::string_view why) {
  NoteUndefined(op, why);
  world_.expectation.inconclusive = why;
  world_.expectation.inconclusive_line = program_.Line(op);
  world_.expectation.may_misbehave = true;
  stop_ = Progress::kAbandoned;
}

void Wave::CheckSteps(const Op& op) {
  if (steps_ <= world_.options.max_steps) return;
  Abandon(op, fmt::format("the shader runs more than {} steps", world_.options.max_steps));
}

void Wave::Finish() {
  ExpectedWave& wave = result();
  wave.survivors = wave.launched & ~actor_.helpers & ~discarded_;
  wave.outputs.reserve(program_.outputs.size());
  for (const Output& output : program_.outputs) {
    const OutputWrites& writes = outputs_[output.variable];
    if ((writes.written & wave.launched).None()) continue;
    ExpectedOutput& expected = wave.outputs.emplace_back();
    expected.id = output.id;
    expected.written = writes.written & wave.launched;
    expected.lines = writes.lines;
    Value& value = registers_[output.variable];
    value.MakeUndefined(wave.undecided);
    ToExpected(value, output.is_float, kAllLanes, expected.values);
  }
  stop_ = Progress::kFinished;
}

}  // namespace wavediff::oracle::reference
