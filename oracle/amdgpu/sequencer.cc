#include "oracle/amdgpu/sequencer.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "oracle/amdgpu/alarms.h"
#include "oracle/amdgpu/cross_lane.h"
#include "oracle/amdgpu/launch.h"
#include "oracle/amdgpu/probes.h"
#include "oracle/amdgpu/units.h"

namespace wavediff::oracle::amdgpu {
namespace {

using enum isa::gcn::Opcode;

constexpr int kNoExportWait = Instruction().wait_exp;

bool IsTaken(const Wave& wave, Opcode branch) {
  switch (branch) {
    case s_cbranch_execz: return wave.exec().None();
    case s_cbranch_execnz: return wave.exec().Any();
    case s_cbranch_scc0: return !wave.scc;
    case s_cbranch_scc1: return wave.scc;
    case s_cbranch_vccz: return wave.vcc().None();
    case s_cbranch_vccnz: return wave.vcc().Any();
    default: return true;
  }
}

// A wave goes on from its signal, and stops at the wait until the others have got to theirs.
void RunSplitBarrier(const Context& context, Wave& wave, const Step& step) {
  const Instruction& in = step.instruction;
  const bool signals = step.Does(Action::kSignal);
  const int32_t barrier = signals ? static_cast<int32_t>(wave.Scalar(in.src[0])) : in.immediate;
  if (barrier != isa::gcn::kWorkgroupBarrier)
    RaiseUnsupported(context.code, step, "named barriers");
  if (WavesPerGroup(context.code.program()) == 1) return;
  if (signals == wave.has_signalled) {
    RaiseInvalid(context.code, step, "unpaired-barrier",
                 signals ? "signals again before it has waited"
                         : "waits for a barrier that it has not signalled");
  }
  wave.has_signalled = true;
  if (!signals) wave.status = WaveStatus::kAtBarrier;
}

void FreeVgprs(const Context& context, const Wave& wave, const Step& step) {
  const Code& code = context.code;
  if (code.steps()[step.index + 1].opcode() != s_endpgm) {
    RaiseInvalid(code, step, "code-after-dealloc",
                 "frees the VGPRs, but is not followed by s_endpgm");
  }
  const std::optional<Wave::Store>& store = wave.last_scratch_store;
  if (!store || wave.scoreboard.IsDone(store->ticket)) return;
  throw MissingWait(code, step, store->step, "scratch-store-pending-at-dealloc",
                    fmt::format("frees the wave's scratch while {} may have still to write it",
                                code.Quote(store->step)));
}

void SendMessage(const Context& context, Wave& wave, const Step& step) {
  if (FreesVgprs(context.chip(), step)) return FreeVgprs(context, wave, step);
  if (!context.chip().has_ngg || step.instruction.immediate != isa::gcn::kMessageAllocate) {
    RaiseUnsupported(context.code, step, "this message");
  }
  AllocateExports(context, wave, step);
}

void RunControl(Context& context, Wave& wave, const Step& step) {
  if (step.Has(Trait::kBranch)) {
    if (!IsTaken(wave, step.opcode())) return;
    if (step.target <= step.index) wave.scoreboard.NoteBackEdge();
    wave.next_step = step.target;
    return;
  }
  if (step.Does(Action::kHint)) return;
  const Instruction& in = step.instruction;
  if (step.Does(Action::kWait)) {
    if (step.reads[0].count != 0) RaiseUnsupported(context.code, step, "a count in a register");
    return wave.scoreboard.Wait(context.code, step);
  }
  switch (step.opcode()) {
    case s_nop:
    case s_waitcnt_depctr: return;
    case s_sendmsg: return SendMessage(context, wave, step);
    case s_denorm_mode:
      wave.mode.bits =
          (wave.mode.bits & ~Mode::kDenormals) | (in.immediate << 4 & Mode::kDenormals);
      return;
    case s_round_mode:
      wave.mode.bits = (wave.mode.bits & ~Mode::kRounding) | (in.immediate & Mode::kRounding);
      if (!wave.mode.IsModelled()) RaiseUnsupported(context.code, step, "this value of MODE");
      return;
    case s_trap: RaiseUnsupported(context.code, step, "a trap handler");
    case s_code_end: RaiseInvalid(context.code, step, "encoding", "is padding, which must not run");
    case s_barrier_signal:
    case s_barrier_wait: return RunSplitBarrier(context, wave, step);
    case s_barrier: wave.status = WaveStatus::kAtBarrier; return;
    case s_set_gpr_idx_off: wave.mode.bits &= ~Mode::kIndexesVgprs; return;
    case s_endpgm:
      if (wave.has_signalled)
        RaiseInvalid(context.code, step, "unpaired-barrier",
                     "ends a wave between its signal and its wait");
      CheckExportsComplete(context, wave, step);
      wave.status = WaveStatus::kEnded;
      return;
    default: RaiseUnsupported(context.code, step);
  }
}

LaneMask FlatLanesInLds(const Wave& wave, const Step& step) {
  LaneMask lanes;
  if (step.info->format != Format::kFlat) return lanes;
  const Row& high_words = wave.vgprs[step.reads[isa::gcn::kAddressSlot].first + 1];
  for (const int lane : wave.exec()) {
    if (high_words[lane] == isa::kSharedAperture) lanes |= LaneMask::Lane(lane);
  }
  return lanes;
}

void RunUnit(Context& context, Wave& wave, const Step& step) {
  switch (step.unit) {
    case Unit::kScalarAlu: return RunScalarAlu(context, wave, step);
    case Unit::kControl: return RunControl(context, wave, step);
    case Unit::kVectorAlu:
    case Unit::kInterpolator: return RunVectorAlu(context, wave, step);
    case Unit::kScalarMemory: RunScalarMemory(context, wave, step); break;
    case Unit::kLds: RunLds(context, wave, step); break;
    case Unit::kBuffer: {
      const LaneMask in_lds = FlatLanesInLds(wave, step);
      RunBuffer(context, wave, step);
      return wave.scoreboard.Issue(context.code, step, wave.exec(), in_lds);
    }
    case Unit::kImage: RunImage(context, wave, step); break;
    case Unit::kExport: RunExport(context, wave, step); break;
    case Unit::kParameterLoader:
      RunParameterLoader(context, wave, step);
      return wave.scoreboard.Issue(context.code, step, wave.exec().WholeQuads());
    case Unit::kNone:
      if (step.status == isa::gcn::DecodeStatus::kUnknown) {
        RaiseUnsupported(context.code, step, step.problem);
      }
      RaiseInvalid(context.code, step, "encoding", fmt::format("is {}", step.problem));
  }
  wave.scoreboard.Issue(context.code, step, wave.exec());
}

// The step with M0 added to the registers that it indexes. A source beyond the allocation is the
// first register of its file, and a result beyond it is lost.
Step WithIndexAdded(const Context& context, const Wave& wave, Step step) {
  Instruction& in = step.instruction;
  constexpr uint32_t kDstBit = 1 << 3;
  uint32_t index = wave.m0() & 0xff;
  uint32_t indexed = wave.m0() >> 12;  // A bit for each source, and then kDstBit.
  if (step.is_relative) {
    index = wave.m0();
    indexed =
        (step.Has(Trait::kIndexesSource) ? 1 : 0) | (step.Has(Trait::kIndexesDst) ? kDstBit : 0);
  }
  const isa::GcnSetup& setup = context.code.program().gcn;
  const auto add_index = [&](Operand& operand, int count) {
    if (!operand.IsVgpr() && !(operand.IsSgpr() && step.unit == Unit::kScalarAlu)) return true;
    const uint32_t first = operand.value + index;
    const bool fits =
        uint64_t{first} + count <= (operand.IsVgpr() ? setup.vgprs : context.code.SgprCount());
    operand.value = fits ? first : 0;
    return fits;
  };
  for (int slot = 0; slot < 3; ++slot) {
    if ((indexed >> slot & 1) != 0) add_index(in.src[slot], step.reads[slot].count);
  }
  if ((indexed & kDstBit) != 0 && !add_index(in.dst, step.writes[kDstSlot].count)) {
    return {.instruction = {.opcode = v_nop},
            .info = &Info(v_nop),
            .address = step.address,
            .index = step.index,
            .unit = Unit::kVectorAlu};
  }
  FindRegisters(context.code.program().target(), step);
  step.reads[kImpliedSlot] = kM0Register;
  return step;
}

// Without a dim field, the descriptor's type says what the address has, and `da` adds a layer.
std::optional<Step> WithDimOfDescriptor(const Context& context, const Wave& wave,
                                        const Step& step) {
  using enum isa::gcn::Dim;
  const std::optional<isa::gcn::Dim> type =
      ImageTypeIn(&wave.sgprs[step.reads[isa::gcn::kResourceSlot].first]);
  if (!type || wave.exec().None()) return std::nullopt;
  const isa::gcn::DimInfo bound = Info(*type);
  if (bound.axes == 2 && !bound.has_sample) return std::nullopt;
  Step resolved = step;
  Instruction& in = resolved.instruction;
  const bool has_layer = std::exchange(in.da, false);
  in.dim = bound.axes == 3   ? k3D
           : bound.axes == 1 ? (has_layer ? k1DArray : k1D)
           : has_layer       ? k2DMsaaArray
                             : k2DMsaa;
  FindRegisters(context.code.program().target(), resolved);
  if (resolved.reads[isa::gcn::kAddressSlot].end() > wave.vgprs.size())
    RaiseInvalid(context.code, step, "register-not-allocated",
                 "has an address that ends past the last VGPR");
  return resolved;
}

// Lanes n and n + 32 of a shared VGPR are one cell. The high half of the wave runs last.
void MirrorSharedVgprs(const Context& context, Wave& wave, const Step& step) {
  const Registers dst = step.writes[kDstSlot];
  const LaneMask lanes = step.Has(Trait::kOneLane)
                             ? LaneMask::Lane(SelectedLane(wave, step))
                             : wave.exec() & DppWriteMask(step.instruction.dpp);
  const int half = wave.size / 2;
  for (uint32_t number = std::max<uint32_t>(dst.first, context.code.program().gcn.vgprs);
       number < dst.end(); ++number) {
    const Row written = wave.vgprs[number];
    for (const int lane : lanes)
      wave.vgprs[number][lane % half] = wave.vgprs[number][lane % half + half] = written[lane];
  }
}

[[noreturn]] void RaiseHang(const Context& context, const Wave& wave) {
  // The outermost loop around where it stopped is the likeliest to be the endless one.
  const std::vector<Step>& steps = context.code.steps();
  const Step* culprit = &steps[wave.next_step];
  for (const Step& step : std::span(steps).subspan(wave.next_step)) {
    if (step.Has(Trait::kBranch) && step.target <= wave.next_step) culprit = &step;
  }
  Alarm alarm = MakeAlarm(context.code, *culprit, Verdict::kHang, "endless-loop",
                          fmt::format("was still running after {} instructions", wave.steps - 1));
  alarm.lanes = wave.exec();
  throw std::move(alarm);
}

void RunPlainly(Context& context, Wave& wave, const Step& step,
                std::span<const std::unique_ptr<Watcher>> watchers) {
  if (const int count = step.instruction.wait_exp; count != kNoExportWait) {
    wave.scoreboard.WaitFor(context.code, step, "expcnt", count);
  }
  if (wave.scoreboard.MayConflict(step)) {
    const LaneMask lanes = step.Has(Trait::kOneLane) ? LaneMask::Lane(SelectedLane(wave, step))
                           : step.unit == Unit::kParameterLoader ? wave.exec().WholeQuads()
                                                                 : wave.exec();
    // With no lane on, nobody wants what v_readfirstlane reads.
    const bool is_idle = step.opcode() == v_readfirstlane_b32 && wave.exec().None();
    const bool selects = step.opcode() == v_cndmask_b32 && step.instruction.form <= Form::kVop3 &&
                         !step.instruction.src[2].IsNone();
    wave.scoreboard.Check(
        context.code, step, is_idle ? LaneMask() : lanes,
        selects ? std::optional(wave.Mask(step.instruction.src[2])) : std::nullopt);
  }
  context.touches.clear();
  for (const auto& watcher : watchers) watcher->Before(wave, step);
  const bool has_probes = !step.probes.empty() && context.options.record_probes;
  if (has_probes) RecordProbesBefore(context, wave, step);
  RunUnit(context, wave, step);
  if (step.writes_shared_vgprs) MirrorSharedVgprs(context, wave, step);
  if (has_probes) RecordProbesAfter(context, wave, step);
  for (const auto& watcher : watchers) watcher->After(wave, step);
}

void RunStep(Context& context, Wave& wave, const Step& step,
             std::span<const std::unique_ptr<Watcher>> watchers) {
  const auto plain = [&](const Step& each) { RunPlainly(context, wave, each, watchers); };
  if (context.experimenter == nullptr) return plain(step);
  context.experimenter->Run(wave, step, std::cref(plain));
}

}  // namespace

void RunWave(Context& context, Wave& wave, std::span<const std::unique_ptr<Watcher>> watchers) {
  const Code& code = context.code;
  const bool checks_alus = context.ChecksAluHazards();
  while (wave.status == WaveStatus::kRunning) {
    if (++wave.steps > context.options.max_steps) RaiseHang(context, wave);
    const Step& step = code.steps()[wave.next_step++];
    if (step.starts_part) wave.scoreboard.CheckPartStart(code, step);
    if (step.is_branch_target) wave.scoreboard.NoteJoin();
    wave.hazards.Issue(code, step, wave.scoreboard);
    if (checks_alus) wave.alu_hazards.Issue(step, wave.scoreboard);
    if (step.is_relative || (wave.mode.Has(Mode::kIndexesVgprs) && step.IsVectorAlu())) {
      RunStep(context, wave, WithIndexAdded(context, wave, step), watchers);
    } else if (step.unit == Unit::kImage && !context.chip().has_image_dim) {
      RunStep(context, wave, WithDimOfDescriptor(context, wave, step).value_or(step), watchers);
    } else {
      RunStep(context, wave, step, watchers);
    }
  }
}

}  // namespace wavediff::oracle::amdgpu
