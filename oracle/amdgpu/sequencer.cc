#include "oracle/amdgpu/sequencer.h"

#include <fmt/format.h>

#include <utility>

#include "oracle/amdgpu/alarms.h"
#include "oracle/amdgpu/cross_lane.h"
#include "oracle/amdgpu/probes.h"
#include "oracle/amdgpu/units.h"

namespace wavediff::oracle::amdgpu {
namespace {

using enum isa::gcn::Opcode;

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

void RunControl(Context& context, Wave& wave, const Step& step) {
  if (step.Has(Trait::kBranch)) {
    if (!IsTaken(wave, step.opcode())) return;
    if (step.target <= step.index) wave.scoreboard.NoteBackEdge();
    wave.next_step = step.target;
    return;
  }
  if (wave.scoreboard.Wait(context.code, step)) return;
  switch (step.opcode()) {
    case s_nop:
    case s_sleep:
    case s_setprio:
    case s_icache_inv:
    case s_ttracedata: return;
    case s_barrier: wave.status = WaveStatus::kAtBarrier; return;
    case s_set_gpr_idx_off: wave.mode.bits &= ~Mode::kIndexesVgprs; return;
    case s_endpgm:
      CheckExportsComplete(context, wave, step);
      wave.status = WaveStatus::kEnded;
      return;
    default: RaiseUnsupported(context.code, step);
  }
}

void RunUnit(Context& context, Wave& wave, const Step& step) {
  switch (step.unit) {
    case Unit::kScalarAlu: return RunScalarAlu(context, wave, step);
    case Unit::kControl: return RunControl(context, wave, step);
    case Unit::kVectorAlu:
    case Unit::kInterpolator: return RunVectorAlu(context, wave, step);
    case Unit::kScalarMemory: RunScalarMemory(context, wave, step); break;
    case Unit::kLds: RunLds(context, wave, step); break;
    case Unit::kBuffer: RunBuffer(context, wave, step); break;
    case Unit::kImage: RunImage(context, wave, step); break;
    case Unit::kExport: RunExport(context, wave, step); break;
    case Unit::kParameterLoader: RaiseUnsupported(context.code, step);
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
    const bool fits = uint64_t{first} + count <= (operand.IsVgpr() ? setup.vgprs : setup.sgprs);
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

[[noreturn]] void RaiseHang(const Context& context, const Wave& wave) {
  // The outermost loop around where it stopped is the likeliest to be the endless one.
  const std::vector<Step>& steps = context.code.steps();
  const Step* culprit = &steps[wave.next_step];
  for (const Step& step : std::span(steps).subspan(wave.next_step)) {
    if (step.Has(Trait::kBranch) && step.target <= wave.next_step) culprit = &step;
  }
  Alarm alarm = MakeAlarm(context.code, *culprit, Verdict::kHang, "endless-loop",
                          fmt::format("was still running after {} instructions", wave.steps - 1));
  alarm.suspect = Suspect::kControlFlow;
  alarm.lanes = wave.exec();
  throw std::move(alarm);
}

void RunStep(Context& context, Wave& wave, const Step& step,
             std::span<const std::unique_ptr<Watcher>> watchers) {
  if (wave.scoreboard.MayConflict(step)) {
    const LaneMask lanes =
        step.Has(Trait::kOneLane) ? LaneMask::Lane(SelectedLane(wave, step)) : wave.exec();
    // With no lane on, nobody wants what v_readfirstlane reads.
    const bool is_idle = step.opcode() == v_readfirstlane_b32 && wave.exec().None();
    wave.scoreboard.Check(context.code, step, is_idle ? LaneMask() : lanes);
  }
  context.touches.clear();
  for (const auto& watcher : watchers) watcher->Before(wave, step);
  const bool has_probes = !step.probes.empty() && context.options.record_probes;
  if (has_probes) RecordProbesBefore(context, wave, step);
  RunUnit(context, wave, step);
  if (has_probes) RecordProbesAfter(context, wave, step);
  for (const auto& watcher : watchers) watcher->After(wave, step);
}

}  // namespace

void RunWave(Context& context, Wave& wave, std::span<const std::unique_ptr<Watcher>> watchers) {
  const Code& code = context.code;
  while (wave.status == WaveStatus::kRunning) {
    if (++wave.steps > context.options.max_steps) RaiseHang(context, wave);
    const Step& step = code.steps()[wave.next_step++];
    if (step.starts_part) wave.scoreboard.CheckPartStart(code, step);
    if (step.is_branch_target) wave.scoreboard.NoteJoin();
    wave.hazards.Issue(code, step, wave.scoreboard);
    if (step.is_relative || (wave.mode.Has(Mode::kIndexesVgprs) && step.IsVectorAlu())) {
      RunStep(context, wave, WithIndexAdded(context, wave, step), watchers);
    } else {
      RunStep(context, wave, step, watchers);
    }
  }
}

}  // namespace wavediff::oracle::amdgpu
