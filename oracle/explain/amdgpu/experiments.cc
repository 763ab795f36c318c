#include "oracle/explain/amdgpu/experiments.h"

#include <algorithm>
#include <utility>

#include "oracle/amdgpu/cross_lane.h"

namespace wavediff::oracle::amdgpu {
namespace {

using enum isa::gcn::Opcode;

LaneMask If(bool applies, LaneMask lanes = ~LaneMask()) { return applies ? lanes : LaneMask(); }

template <typename Visit>
void ForEachResult(const Step& step, const Visit& visit) {
  for (const Registers written : step.writes) {
    for (uint32_t i = 0; written.is_vector && i < written.count; ++i) visit(written.first + i);
  }
}

// For a step that runs out of its turn, and so has no wait.
void RunUncounted(const Scene& s, const Step& step) {
  const Scoreboard scoreboard = s.wave.scoreboard;
  s.wave.scoreboard.Reset();
  s.run(step);
  s.wave.scoreboard = scoreboard;
}

bool IsInLoop(const Scene& s) {
  return std::ranges::any_of(
      std::span(s.code.steps()).subspan(s.step.index),
      [&](const Step& later) { return later.Has(Trait::kBranch) && later.target <= s.step.index; });
}

// Which lanes run it.

void RunFor(const Scene& s, LaneMask lanes) {
  const LaneMask exec = s.wave.exec();
  SetExec(s.wave, lanes);
  s.run(s.step);
  SetExec(s.wave, exec);
}

void AddLanes(const Scene& s, LaneMask lanes) { RunFor(s, s.wave.exec() | lanes); }
void DropLanes(const Scene& s, LaneMask lanes) { RunFor(s, s.wave.exec() & ~lanes); }

void Lend(const Scene& s, LaneMask lanes) {
  ForEachResult(s.step,
                [&](uint32_t number) { s.bench.loans.Lend(number, s.wave.vgprs[number], lanes); });
}

void BorrowLanes(const Scene& s, LaneMask lanes) {
  Lend(s, lanes);
  AddLanes(s, lanes);
}

bool CanTakeMoreLanes(const Scene& s) {
  return IsMasked(s.step) && !HasSideEffect(s.wave, s.step) && !s.step.Writes(kExecRegisters);
}

LaneMask HelpersLeftOut(const Scene& s) {
  return If(CanTakeMoreLanes(s), s.facts.helpers_left_out());
}

LaneMask RestOfQuads(const Scene& s) {
  const LaneMask exec = s.wave.exec();
  return If(CanTakeMoreLanes(s) && s.code.program().stage == isa::HardwareStage::kPixel,
            exec.WholeQuads() & ~exec);
}

LaneMask StaleOperands(const Scene& s) {
  LaneMask lanes;
  for (const Registers read : s.step.reads) lanes |= s.facts.Stale(read);
  return lanes & s.wave.exec();
}

std::optional<isa::ByteOffset> WriterOfExec(const Scene& s) { return s.facts.exec_writer(); }

LaneMask HelpersOn(const Scene& s) { return s.wave.exec() & s.facts.helpers(); }

LaneMask StaleFirstLane(const Scene& s) {
  return If(s.step.opcode() == v_readfirstlane_b32 && s.wave.exec().Any() &&
                StaleOperands(s).Has(s.wave.exec().First()),
            StaleOperands(s));
}

const Step& NextAfterCopies(const Scene& s) {
  return *std::ranges::find_if(
      std::span(s.code.steps()).subspan(s.step.index), [&](const Step& later) {
        return later.Writes(kExecRegisters) || later.unit == Unit::kNone ||
               (IsMasked(later) && !IsVectorCopy(later) && !IsSpill(s.wave, later));
      });
}

// A constant for a phi rightly ends an arm, where a branch skips it on its way to the restore.
LaneMask IfCopyBeforeRestore(const Scene& s) {
  if (!IsVectorCopy(s.step) && !IsSpill(s.wave, s.step)) return {};
  const Step& restore = NextAfterCopies(s);
  const bool ends_an_arm = restore.is_branch_target && s.step.instruction.src[0].IsConstant();
  return If(!s.facts.outer_exec() && restore.Writes(kExecRegisters) && !ends_an_arm);
}

// With the second arm left empty, the switch to it may be gone.
LaneMask IfCopyOverFirstArm(const Scene& s) {
  if (!IsVectorCopy(s.step) || s.step.index == 0) return {};
  const Step* earlier = &s.code.steps()[s.step.index - 1];
  while (earlier->index > 0 && !earlier->Writes(kExecRegisters) &&
         !earlier->Writes(s.step.writes[kDstSlot]) &&
         std::ranges::none_of(earlier->reads, [&](Registers read) { return s.step.Writes(read); }))
    --earlier;
  return If(earlier->Writes(s.step.writes[kDstSlot]) && NextAfterCopies(s).Writes(kExecRegisters));
}

std::optional<isa::ByteOffset> NextRestore(const Scene& s) { return NextAfterCopies(s).address; }

template <bool kForReturningOnly>
void RunAfterRestore(const Scene& s, LaneMask /*lanes*/) {
  s.bench.after_restore.emplace_back(s.step, If(kForReturningOnly, s.wave.exec()));
  RunFor(s, {});  // For the counters.
}

LaneMask LanesInWholeWave(const Scene& s) {
  return If(s.facts.outer_exec() && IsMasked(s.step) && s.step.writes[kDstSlot].is_vector,
            s.wave.exec() & ~s.facts.outer_exec().value_or(LaneMask()));
}

void LendAndRun(const Scene& s, LaneMask lanes) {
  Lend(s, lanes);
  s.run(s.step);
}

LaneMask LanesOverCoordinates(const Scene& s) {
  return If(
      HasImplicitDerivatives(s.step) && RestOfQuads(s).Any() &&
          std::ranges::any_of(s.step.reads, [&](Registers read) { return s.step.Writes(read); }) &&
          IsInLoop(s),
      s.wave.exec());
}

void DelayResult(const Scene& s, LaneMask lanes) {
  const std::vector<Row> before = s.wave.vgprs;
  s.run(s.step);
  Lend(s, lanes);
  ForEachResult(s.step, [&](uint32_t number) { s.wave.vgprs[number] = before[number]; });
}

// A uniform condition reaches its branch through an AND with exec.
bool IsForwardIfAny(const Step& step) {
  return (step.opcode() == s_cbranch_execnz || step.opcode() == s_cbranch_vccnz) &&
         step.target > step.index;
}

bool IsBackwardIfNone(const Step& step) {
  return step.opcode() == s_cbranch_vccz && step.target <= step.index;
}

// A branch back may go round its loop or on to an outer one, so it is given its true condition.
bool FeedsBackwardIfAny(const Scene& s) {
  if (!s.step.Does(Action::kBitAnd) || !ReadsExec(s.step) || s.step.Writes(kExecRegisters))
    return false;
  const Step& next = s.code.steps()[s.step.index + 1];
  return next.opcode() == s_cbranch_vccnz && next.target <= next.index;
}

void LeaveWithNoLanes(const Scene& s, LaneMask /*lanes*/) {
  if (FeedsBackwardIfAny(s)) RunFor(s, s.wave.launched);
  if (IsForwardIfAny(s.step)) s.wave.next_step = s.step.target;
}

// Masks.

LaneMask BitsOfLanesOff(const Scene& s) {
  const Instruction& in = s.step.instruction;
  if (s.step.Writes(kExecRegisters) || 32 * s.step.writes[kDstSlot].count != s.wave.size) return {};
  // In wave32, a literal is what tells arithmetic from a mask.
  if (std::ranges::count(in.src, isa::gcn::OperandKind::kLiteral, &Operand::kind) != 0) return {};
  const std::optional<BitLogic> logic = MaskLogicOf(s.wave, s.step);
  if (!logic) return If(IsBitwise(s.step) && s.step.Has(Trait::kReadsScc), ~s.wave.exec());
  const LaneMask bits((*logic)(s.wave.Mask(in.src[0]).bits(), s.wave.Mask(in.src[1]).bits()));
  return bits & s.wave.lanes() & ~s.wave.exec();
}

bool Negates(const Step& step) {
  const std::optional<BitLogic> logic = BitLogic::Of(*step.info);
  return logic && ((*logic)(0, 0) != 0 ||
                   (logic->action == Action::kBitXor && step.instruction.src[1].IsConstant()));
}

void ClearBits(const Scene& s, LaneMask lanes) {
  s.run(s.step);
  const LaneMask result = s.wave.Mask(s.step.instruction.dst) & ~lanes;
  SetMask(s.wave, s.step.instruction.dst.value, result);
  if (s.step.Has(Trait::kWritesScc)) s.wave.scc = result.Any();
}

LaneMask LanesKilledWhileOff(const Scene& s) {
  const Instruction& in = s.step.instruction;
  const std::optional<BitLogic> logic = MaskLogicOf(s.wave, s.step);
  if (!logic || logic->action != Action::kBitAnd || !logic->negates_b ||
      s.step.Writes(kExecRegisters) || !s.facts.Of(in.src[0]).is_live_mask ||
      !s.step.reads[1].IsScalar())
    return {};
  return s.wave.Mask(in.src[0]) & s.wave.Mask(in.src[1]) & ~s.facts.lanes_of_kill();
}

// The operand stays as it is, since the shader may use that bool again.
void KillFewer(const Scene& s, LaneMask lanes) {
  s.run(s.step);
  const Operand live = s.step.instruction.dst;
  SetMask(s.wave, live.value, s.wave.Mask(live) | lanes);
  s.wave.scc = true;
}

std::optional<isa::ByteOffset> MakerOfKillMask(const Scene& s) {
  return s.facts.Of(s.step.instruction.src[1]).writer;
}

void SpareNextSgpr(const Scene& s, LaneMask /*lanes*/) {
  uint32_t& next = s.wave.sgprs[s.step.writes[kDstSlot].first + 1];
  const uint32_t before = next;
  s.run(s.step);
  next = before;
  if (s.step.Has(Trait::kWritesScc)) s.wave.scc = s.wave.Mask(s.step.instruction.dst).Any();
}

// Before anything else writes vcc or exec.
bool ReadsVccNext(const Scene& s) {
  for (const Step& later : std::span(s.code.steps()).subspan(s.step.index + 1)) {
    if (std::ranges::any_of(later.reads,
                            [](Registers read) { return read.Overlaps(kVccRegisters); }))
      return true;
    if (later.Writes(kVccRegisters) || later.Writes(kExecRegisters)) break;
  }
  return false;
}

void WriteVccToo(const Scene& s, LaneMask /*lanes*/) {
  s.run(s.step);
  SetMask(s.wave, Number(Sgpr::kVcc), s.wave.exec());
}

// The helpers that are on, and that the registers take for live.
LaneMask TakenForLive(const Scene& s, Registers read) {
  if (!read.IsScalar() || read.Overlaps(kExecRegisters)) return {};
  const ScalarFacts& facts = s.facts.Of(read);
  return (facts.is_live_mask ? s.wave.Mask(isa::gcn::S(read.first)) : facts.says_live) &
         HelpersOn(s);
}

const Registers* OldHelperQuery(const Scene& s) {
  const auto found = std::ranges::find_if(
      s.step.reads, [&](Registers read) { return TakenForLive(s, read).Any(); });
  return found != s.step.reads.end() ? &*found : nullptr;
}

LaneMask LanesDemotedSinceQuery(const Scene& s) {
  const Registers* query = OldHelperQuery(s);
  return query == nullptr ? LaneMask() : TakenForLive(s, *query);
}

void FlipQuery(const Scene& s, LaneMask lanes) {
  const Registers query = *OldHelperQuery(s);
  const LaneMask bits = s.wave.Mask(isa::gcn::S(query.first));
  SetMask(s.wave, query.first, bits ^ lanes);
  s.run(s.step);
  if (!s.step.Writes(query)) SetMask(s.wave, query.first, bits);
}

const Registers* LiveMaskInQuery(const Scene& s) {
  const auto found = std::ranges::find_if(s.step.reads, [&](Registers read) {
    return read.IsScalar() && s.facts.Of(read).is_live_mask && !s.step.Writes(read) &&
           !read.Overlaps(kExecRegisters);
  });
  return found != s.step.reads.end() && !s.step.Writes(kExecRegisters) ? &*found : nullptr;
}

void DemoteEarly(const Scene& s, LaneMask lanes) {
  const uint32_t live = LiveMaskInQuery(s)->first;
  const LaneMask bits = s.wave.Mask(isa::gcn::S(live));
  SetMask(s.wave, live, bits & ~lanes);
  s.run(s.step);
  SetMask(s.wave, live, bits);
}

// Scalars.

// The lanes that count as on for a scalar: one that is made in exact mode serves helpers too.
LaneMask Audience(const Scene& s) {
  return s.facts.outer_exec().value_or(s.wave.exec()) | s.facts.helpers_left_out();
}

LaneMask LanesOff(const Scene& s) { return (s.wave.launched | s.facts.helpers()) & ~Audience(s); }

// What each lane had from this step when it was last on, and else `otherwise`.
Row LastResult(const Scene& s, uint32_t number, const Row& otherwise, const Row& now) {
  Row& last = s.bench.last_results[{s.step.index, number}];
  Row result = otherwise;
  CopyLanes(result, last, s.facts.RanBefore(s.step));
  CopyLanes(last, now, Audience(s));
  return result;
}

// Of a step with a scalar result: whether that is a lane mask, or a bool in the form of one.
bool MakesMask(const Scene& s) {
  if (s.step.opcode() == v_writelane_b32) return s.facts.Of(s.step.instruction.src[0]).is_mask;
  if (s.step.opcode() == v_readlane_b32) return s.facts.Spilled(s.wave, s.step).is_mask;
  return IsMasked(s.step) || IsBoolConstant(s.wave, s.step) ||
         (IsBitwise(s.step) && s.facts.ReadsMask(s.step));
}

template <bool kIsMask, bool kInLoop>
LaneMask LanesOffAtWrite(const Scene& s) {
  const bool writes = s.step.opcode() == v_writelane_b32 || s.step.writes[kDstSlot].IsScalar();
  return If(LanesOff(s).Any() && writes && !s.step.Writes(kExecRegisters) &&
                MakesMask(s) == kIsMask && (!kInLoop || IsInLoop(s)),
            LanesOff(s));
}

template <bool kInLoop>
void KeepScalars(const Scene& s, LaneMask lanes) {
  LaneScalars& scalars = s.bench.scalars;
  std::map<uint32_t, Row> before;
  for (const uint32_t number : ScalarResults(s.wave, s.step))
    before[number] = scalars.View(s.wave, number);
  s.run(s.step);
  for (const auto& [number, old] : before) {
    Row now = scalars.View(s.wave, number);
    CopyLanes(now, kInLoop ? LastResult(s, number, old, now) : old, lanes);
    scalars.SetView(number, now);
  }
}

// Such a loop compares each lane's value with the first one's, and so gives each its turn.
bool HeadsWaterfall(const Scene& s) {
  constexpr size_t kReach = 32;
  const auto after = std::span(s.code.steps()).subspan(s.step.index + 1);
  return std::ranges::any_of(after.first(std::min(after.size(), kReach)), [&](const Step& step) {
    return step.info->name.starts_with("v_cmp") &&
           step.reads[0].Overlaps(s.step.writes[kDstSlot]) &&
           step.reads[1].Overlaps(s.step.reads[0]);
  });
}

LaneMask LanesUnlikeFirst(const Scene& s) {
  if (s.step.opcode() != v_readfirstlane_b32 || !s.step.reads[0].is_vector || HeadsWaterfall(s))
    return {};
  const Row& values = s.wave.vgprs[s.step.reads[0].first];
  LaneMask lanes;
  for (const int lane : s.wave.exec()) {
    if (values[lane] != values[SelectedLane(s.wave, s.step)]) lanes |= LaneMask::Lane(lane);
  }
  return lanes;
}

void ReadOwnLanes(const Scene& s, LaneMask lanes) {
  s.run(s.step);
  const uint32_t number = s.step.writes[kDstSlot].first;
  Row view = s.bench.scalars.View(s.wave, number);
  CopyLanes(view, s.wave.vgprs[s.step.reads[0].first], lanes);
  s.bench.scalars.SetView(number, view);
}

void RestoreScc(const Scene& s, LaneMask /*lanes*/) {
  s.wave.scc = s.facts.LostCompare() == true;
  s.run(s.step);
}

bool IsScalarLoad(const Scene& s) {
  return s.step.unit == Unit::kScalarMemory && s.step.writes[kDstSlot].count != 0;
}

LaneMask IfScalarBufferLoad(const Scene& s) {
  return If(IsScalarLoad(s) && s.step.reads[0].count == 4);
}

Step PastCaches(Step load) {
  load.instruction.glc = load.instruction.dlc = true;
  load.instruction.scope = isa::gcn::Scope::kDevice;
  return load;
}

void PassCache(const Scene& s, LaneMask /*lanes*/) { s.run(PastCaches(s.step)); }

void LoadAtUse(const Scene& s, LaneMask lanes) {
  s.bench.until_use.emplace_back(PastCaches(s.step), s.wave.sgprs);
  PassCache(s, lanes);
}

void LoadWithoutM0(const Scene& s, LaneMask /*lanes*/) {
  Step load = s.step;
  load.instruction.src[1] = {};
  s.run(load);
}

// Another offset is taken only if the shader does read what is there.
bool RunIfRead(const Scene& s, int32_t offset) {
  const auto was_read = [&](const Touch& touch) {
    const auto& buffers = s.context.options.explain->buffers;
    return touch.space == Space::kPushConstants ||
           (touch.space == Space::kBuffer && buffers[touch.buffer][touch.word].read);
  };
  Step load = s.step;
  load.instruction.immediate = offset;
  const auto sgprs = s.wave.sgprs;
  RunUncounted(s, load);
  s.wave.sgprs = sgprs;
  if (std::ranges::none_of(s.context.touches, was_read)) return false;
  s.run(load);
  return true;
}

void SwapUnits(const Scene& s, LaneMask /*lanes*/) {
  const int32_t offset = s.step.instruction.immediate;
  if (!RunIfRead(s, s.code.chip().smem_offset_in_bytes ? offset * 4 : offset / 4)) s.run(s.step);
}

template <int kFirstCarry>
void WidenOffset(const Scene& s, LaneMask /*lanes*/) {
  constexpr int kMostCarry = 8;
  for (int carry = kFirstCarry; carry < kMostCarry; ++carry) {
    if (RunIfRead(s, s.step.instruction.immediate + (carry << s.code.chip().smem_offset_bits)))
      return;
  }
  s.run(s.step);
}

// In its size or its format.
LaneMask IfDescriptorHoldsMask(const Scene& s) {
  const Registers descriptor = s.step.reads[isa::gcn::kResourceSlot];
  if (s.step.unit != Unit::kBuffer || descriptor.count != 4) return {};
  const uint32_t first = descriptor.first + 2;
  return If(s.facts.HoldsMask(first) || s.facts.HoldsMask(first + 1));
}

void RestoreDescriptor(const Scene& s, LaneMask /*lanes*/) {
  const Registers descriptor = s.step.reads[isa::gcn::kResourceSlot];
  const auto sgprs = s.wave.sgprs;
  for (uint32_t number = descriptor.first + 2; number < descriptor.end(); ++number)
    s.wave.sgprs[number] = s.facts.LastNumber(number);
  s.run(s.step);
  s.wave.sgprs = sgprs;
}

void FlushDenormals(const Scene& s, LaneMask /*lanes*/) {
  const Mode mode = s.wave.mode;
  s.wave.mode.bits &= ~Mode::kKeepsOutputDenormals;
  s.run(s.step);
  s.wave.mode = mode;
}

template <Nudge kNudge>
void RunNudged(const Scene& s, LaneMask /*lanes*/) {
  const Nudge usual = std::exchange(s.wave.nudge, kNudge);
  s.run(s.step);
  s.wave.nudge = usual;
}

using enum ExperimentKind::Change;
using enum Suspect;

template <int kCarry>
constexpr ExperimentRow kOffsetTooLarge = {
    {"scalar-offset-too-large-for-field", kUniformLoad, kChangesValue,
     "the offset of {1} has lost its high bits", "with them put back"},
    IfScalarBufferLoad,
    WidenOffset<kCarry>};

template <Nudge kNudge>
constexpr ExperimentRow kLastBit = {
    {"last-bit-of-approximation", kOther, kChangesValue,
     "the result depends on the last bit of {1}, which is good to 1 ulp; the chip may round it "
     "otherwise than the model, and so not show this",
     "with that bit changed"},
    [](const Scene& s) { return If(s.step.Has(Trait::kTranscendental)); },
    RunNudged<kNudge>};

// clang-format off
constexpr ExperimentRow kExperiments[] = {
    {{"helper-stores", kWqm, kDropsLanes,
      "lane {0} is a helper, and was on when {1} ran", "with the helpers off there"},
     [](const Scene& s) {
       return If(s.step.unit != Unit::kExport && HasSideEffect(s.wave, s.step), HelpersOn(s));
     }, DropLanes},
    {{"export-in-whole-quad-mode", kWqm, kDropsLanes,
      "lane {0} has been killed, and was on when {1} ran", "with the killed lanes off there"},
     [](const Scene& s) { return If(s.step.unit == Unit::kExport, HelpersOn(s) & s.wave.launched); },
     DropLanes},
    {{"no-lanes-on", kControlFlow, kChangesValue,
      "no lane was on, and nothing skipped {1}, which needs one", "with that skipped"},
     [](const Scene& s) {
       return If(s.wave.exec().None() &&
                 (IsScalarLoad(s) || IsForwardIfAny(s.step) || IsBackwardIfNone(s.step) ||
                  FeedsBackwardIfAny(s)));
     }, LeaveWithNoLanes, WriterOfExec},
    {{"first-lane-is-stale-helper", kWqm, kDropsLanes,
      "{1} reads lane {0}, a helper that never computed the value", "reading the first lane that did"},
     StaleFirstLane, DropLanes},
    {{"branch-on-stale-helper", kWqm, kDropsLanes,
      "{1} tests lane {0}, a helper that never computed the value", "with such helpers off there"},
     [](const Scene& s) {
       return If(s.step.Does(Action::kCompare) && CanTakeMoreLanes(s), StaleOperands(s));
     }, DropLanes},
    {{"helper-loads-from-stale-address", kWqm, kDropsLanes,
      "lane {0} is a helper, and never computed its address for {1}", "with such helpers off there"},
     [](const Scene& s) {
       return If(s.step.unit == Unit::kBuffer,
                 s.facts.Stale(s.step.reads[isa::gcn::kAddressSlot]) & s.wave.exec());
     }, DropLanes},
    {{"spill-in-exact-mode", kWqm, kAddsLanes,
      "lane {0} is a helper, and was off when {1} spilled or reloaded its value",
      "with the helpers on there"},
     [](const Scene& s) { return If(IsSpill(s.wave, s.step), HelpersLeftOut(s)); }, AddLanes},
    {{"copy-in-exact-mode", kWqm, kAddsLanes,
      "lane {0} is a helper, and was off when the copy {1} ran", "with the helpers on there"},
     [](const Scene& s) { return If(IsVectorCopy(s.step), HelpersLeftOut(s)); }, AddLanes},
    {{"operand-in-exact-mode", kWqm, kAddsLanes,
      "lane {0} is a helper, and was off when {1} ran", "with the helpers on there"},
     HelpersLeftOut, AddLanes},
    {{"parameter-load-misses-helpers", kWqm, kAddsLanes,
      "lane {0} is a helper, and no live lane of its quad was on when {1} ran", "with that quad on there"},
     [](const Scene& s) {
       return If(s.step.unit == Unit::kParameterLoader,
                 s.facts.helpers().WholeQuads() & ~s.wave.exec().WholeQuads());
     }, AddLanes},
    {{"whole-wave-write-reaches-inactive-lane", kWqm, kDropsLanes,
      "lane {0} was on only for whole-wave mode when {1} overwrote its value",
      "with the value given back afterwards"},
     LanesInWholeWave, LendAndRun, WriterOfExec},
    {{"parameter-load-reaches-inactive-lane", kWqm, kChangesValue,
      "{1} fills whole quads, and so overwrote a value of lane {0}, which was off",
      "with the value given back afterwards"},
     [](const Scene& s) {
       const LaneMask on = s.wave.exec() & ~s.facts.added_by_wqm();
       return If(s.step.unit == Unit::kParameterLoader, s.wave.exec().WholeQuads() & ~on);
     }, LendAndRun},
    {{"mask-wider-than-wave", kControlFlow, kChangesValue,
      "{1} works on 64 bits of a mask that has 32, and so overwrites the next SGPR",
      "with that SGPR left alone"},
     [](const Scene& s) {
       return If(32 * s.step.writes[kDstSlot].count > s.wave.size && IsBitwise(s.step) &&
                 !s.step.Writes(kExecRegisters));
     }, SpareNextSgpr},
    {{"compare-result-not-in-vcc", kControlFlow, kChangesValue,
      "{1} writes exec alone, but its result is taken from vcc", "with vcc written too"},
     [](const Scene& s) {
       return If(IsMasked(s.step) && s.step.Writes(kExecRegisters) && !s.step.Writes(kVccRegisters) &&
                 ReadsVccNext(s));
     }, WriteVccToo},
    {{"inactive-lane-killed", kWqm, kChangesValue,
      "lane {0} was off when {1} took it out of the live mask, by the result of {2}",
      "with the kill limited to exec"},
     [](const Scene& s) {
       return If(s.facts.Of(s.step.instruction.src[1]).involves_exec, LanesKilledWhileOff(s));
     }, KillFewer, MakerOfKillMask},
    {{"mask-keeps-inactive-lanes", kControlFlow, kChangesValue,
      "lane {0} was off when {1} ran, yet got its bit set", "with that mask limited to exec"},
     [](const Scene& s) { return If(Negates(s.step), BitsOfLanesOff(s)); }, ClearBits},
    {{"inactive-lane-killed", kWqm, kChangesValue,
      "lane {0} was off when {1} took it out of the live mask, by the result of {2}",
      "with the kill limited to exec"},
     LanesKilledWhileOff, KillFewer, MakerOfKillMask},
    {{"helper-query-before-demote", kWqm, kChangesValue,
      "lane {0} is demoted, but {1} uses a live mask from before that",
      "with the mask brought up to date"},
     LanesDemotedSinceQuery, FlipQuery,
     [](const Scene& s) { return s.facts.Of(*OldHelperQuery(s)).writer; }},
    {{"helper-query-before-demote", kWqm, kChangesValue,
      "lane {0} is demoted after {1} reads the live mask, and the answer is used after that",
      "with such lanes taken for helpers there"},
     [](const Scene& s) { return If(LiveMaskInQuery(s) != nullptr, s.facts.doomed()); }, DemoteEarly},
    {{"scc-clobbered", kControlFlow, kChangesValue,
      "{2} overwrote SCC between a compare and {1}", "with the compare's outcome kept", true},
     [](const Scene& s) { return If(s.step.Has(Trait::kReadsScc) && s.facts.LostCompare()); },
     RestoreScc, [](const Scene& s) { return s.facts.scc_writer(); }},
    {{"scalar-load-after-store", kUniformLoad, kChangesValue,
      "{1} reads a word that was stored to, and the scalar cache does not see vector stores",
      "reading past the cache"},
     [](const Scene& s) { return If(IsScalarLoad(s) && s.facts.has_stored()); },
     PassCache},
    {{"scalar-load-after-store", kUniformLoad, kChangesValue,
      "{1} reads a word before a store to it that the shader has first",
      "reading past the cache, and only when the value is used"},
     IfScalarBufferLoad, LoadAtUse},
    {{"scalar-load-from-wrong-offset", kUniformLoad, kChangesValue,
      "the offset of {1} is in the wrong units", "with bytes and dwords swapped"},
     [](const Scene& s) { return If(s.step.instruction.immediate != 0, IfScalarBufferLoad(s)); },
     SwapUnits},
    {{"scalar-load-from-wrong-offset", kUniformLoad, kChangesValue,
      "{1} adds M0 to its address", "without that"},
     [](const Scene& s) { return If(IsScalarLoad(s) && s.step.instruction.src[1].Is(Sgpr::kM0)); },
     LoadWithoutM0},
    kOffsetTooLarge<0>, kOffsetTooLarge<1>,
    {{"mask-saved-over-descriptor", kOther, kChangesValue,
      "a lane mask had been put into the descriptor of {1}", "with the words that were there before"},
     IfDescriptorHoldsMask, RestoreDescriptor},
    {{"output-modifier-ignored", kOther, kChangesValue,
      "denormals were on when {1} ran, so the chip ignored its output modifier",
      "with them off there"},
     [](const Scene& s) {
       return If(s.step.instruction.omod != isa::gcn::OutputModifier::kNone &&
                 s.wave.mode.Has(Mode::kKeepsOutputDenormals));
     }, FlushDenormals},
    {{"reload-misses-lane", kControlFlow, kAddsNeighbours,
      "lane {0} was off when {1} reloaded a value that the rest of its quad reads",
      "with whole quads on there"},
     [](const Scene& s) {
       return If(IsSpill(s.wave, s.step) && s.step.writes[kDstSlot].count != 0, RestOfQuads(s));
     }, BorrowLanes},
    // Where masks are spilled too, the facts can lose track of the mode.
    {{"spill-in-exact-mode", kWqm, kAddsLanes,
      "lane {0} is a helper, and was off when {1} spilled or reloaded its value",
      "with the helpers on there"},
     [](const Scene& s) {
       return If(IsSpill(s.wave, s.step), s.facts.helpers() & ~s.wave.exec());
     }, AddLanes},
    {{"copy-before-exec-restore", kControlFlow, kChangesValue,
      "{1} runs just before exec is restored, and so for the wrong lanes",
      "with that moved below the restore"},
     IfCopyBeforeRestore, RunAfterRestore<false>, NextRestore},
    {{"copy-before-exec-restore", kControlFlow, kChangesValue,
      "{1} overwrites a result of its own arm, and never runs for the lanes of the other",
      "with that run for those lanes instead"},
     IfCopyOverFirstArm, RunAfterRestore<true>, NextRestore},
    {{"sample-overwrites-coordinates", kWqm, kChangesValue,
      "{1} puts its result over coordinates that the rest of lane {0}'s quad has yet to use",
      "with the result held back"},
     LanesOverCoordinates, DelayResult},
    {{"derivative-in-divergent-flow", kWqm, kAddsNeighbours,
      "lane {0} was off when {1} ran, and the rest of its quad reads the result",
      "with whole quads on there"},
     RestOfQuads, BorrowLanes},
    {{"one-lane-taken-for-all", kUniformLoad, kChangesValue,
      "{1} gives every lane the first one's value, but lane {0} has another",
      "with each lane given its own"},
     LanesUnlikeFirst, ReadOwnLanes},
    {{"mask-from-last-iteration", kControlFlow, kKeepsOldValue,
      "lane {0} was off when {1}, in a loop, changed its bit of a mask",
      "with the bits of such lanes kept"},
     LanesOffAtWrite<true, true>, KeepScalars<true>},
    {{"mask-from-last-iteration", kControlFlow, kKeepsOldValue,
      "lane {0} was off when {1}, in a loop, changed its bit of a mask",
      "with the bits of such lanes kept"},
     LanesOffAtWrite<true, true>, KeepScalars<false>},
    {{"scalar-rewritten-after-loop-exit", kUniformLoad, kKeepsOldValue,
      "lane {0} was off when {1}, in a loop, rewrote a scalar that it reads later",
      "with the value kept for such lanes"},
     LanesOffAtWrite<false, true>, KeepScalars<true>},
    {{"scalar-rewritten-after-loop-exit", kUniformLoad, kKeepsOldValue,
      "lane {0} was off when {1}, in a loop, rewrote a scalar that it reads later",
      "with the value kept for such lanes"},
     LanesOffAtWrite<false, true>, KeepScalars<false>},
    {{"scalar-from-other-branch", kUniformLoad, kKeepsOldValue,
      "lane {0} was off when {1} rewrote a scalar that it reads later",
      "with the value kept for such lanes"},
     LanesOffAtWrite<false, false>, KeepScalars<false>},
    {{"mask-keeps-inactive-lanes", kControlFlow, kChangesValue,
      "lane {0} was off when {1} ran, yet got its bit set", "with that mask limited to exec"},
     [](const Scene& s) { return If(!Negates(s.step), BitsOfLanesOff(s)); }, ClearBits},
    {{"mask-from-other-branch", kControlFlow, kKeepsOldValue,
      "lane {0} was off when {1} changed its bit of a mask", "with the bits of such lanes kept"},
     LanesOffAtWrite<true, false>, KeepScalars<false>},
    kLastBit<Nudge::kLastBitDown>, kLastBit<Nudge::kLastBitUp>,
};
// clang-format on

}  // namespace

std::span<const ExperimentRow> AllExperiments() { return kExperiments; }

void PrepareStep(const Scene& s) {
  const auto settle = [&](Registers used) {
    for (uint32_t number = used.first; used.is_vector && number < used.end(); ++number)
      s.bench.loans.Settle(number, s.wave.vgprs[number]);
  };
  if (IsMasked(s.step) || s.step.opcode() == v_readfirstlane_b32) {
    std::ranges::for_each(s.step.reads, settle);
    std::ranges::for_each(s.step.writes, settle);
  }
  std::erase_if(s.bench.until_use, [&](const auto& waiting) {
    const auto& [load, issued_with] = waiting;
    const Registers result = load.writes[kDstSlot];
    if (std::ranges::none_of(s.step.reads, [&](Registers read) { return read.Overlaps(result); }))
      return s.step.Writes(result);
    auto sgprs = std::exchange(s.wave.sgprs, issued_with);
    RunUncounted(s, load);
    std::copy_n(&s.wave.sgprs[result.first], result.count, &sgprs[result.first]);
    s.wave.sgprs = sgprs;
    return true;
  });
}

void NoteNewExec(const Scene& s) {
  // Lanes that are on for a parameter load alone have not come back.
  const LaneMask back =
      s.wave.exec() &
      ~(IsWholeQuadMode(s.step) ? s.facts.added_by_wqm() & s.facts.live() : LaneMask());
  s.bench.loans.NoteReturn(back & ~std::exchange(s.bench.exec, back));
  const LaneMask exec = s.wave.exec();
  for (const auto& [step, idle] : std::exchange(s.bench.after_restore, {})) {
    SetExec(s.wave, exec & ~idle);
    RunUncounted(s, step);
  }
  SetExec(s.wave, exec);
}

}  // namespace wavediff::oracle::amdgpu
