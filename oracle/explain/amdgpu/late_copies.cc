#include "oracle/explain/amdgpu/late_copies.h"

#include <algorithm>

#include "oracle/amdgpu/machine.h"

namespace wavediff::oracle::amdgpu {
namespace {

bool MovesVector(const Step& step) { return IsVectorCopy(step) || MayBeSpill(step); }

bool IsPause(const Step& step) {
  return step.opcode() == Opcode::s_waitcnt || step.opcode() == Opcode::s_nop;
}

// Turning all lanes on, or just the others, restores nothing.
bool EntersWholeWave(const Step& step) {
  return step.Writes(kExecRegisters) &&
         (step.opcode() == Opcode::s_not_b64 || step.instruction.src[0].IsConstant());
}

// The last step of a spill in all lanes that starts at `first`, or else `first`.
uint32_t EndOfWholeWaveSpill(const std::vector<Step>& steps, uint32_t first) {
  if (!EntersWholeWave(steps[first])) return first;
  uint32_t index = first + 1;
  while (MayBeSpill(steps[index]) || steps[index].opcode() == Opcode::s_waitcnt) ++index;
  const bool restores =
      steps[index].opcode() == Opcode::s_mov_b64 && steps[index].Writes(kExecRegisters);
  return restores ? index : first;
}

bool RestoresExec(const std::vector<Step>& steps, uint32_t index) {
  const Step& step = steps[index];
  if (step.unit != Unit::kScalarAlu || !step.Writes(kExecRegisters)) return false;
  // The lanes that a waterfall loop turns on at its end go round again.
  if (steps[index + 1].opcode() == Opcode::s_cbranch_execnz) return false;
  return !EntersWholeWave(step) && step.opcode() != Opcode::s_and_saveexec_b64 &&
         step.opcode() != Opcode::s_and_b64 && step.opcode() != Opcode::s_andn2_b64 &&
         step.opcode() != Opcode::s_wqm_b64;
}

bool SwitchesToElse(const Step& step) {
  return step.opcode() == Opcode::s_andn2_b64 && step.Writes(kExecRegisters) &&
         step.instruction.src[1].Is(Sgpr::kExec);
}

uint32_t WordOf(const Step& step) { return isa::Bytes(step.address) / sizeof(uint32_t); }

}  // namespace

bool IsVectorCopy(const Step& step) {
  return step.opcode() == Opcode::v_swap_b32 ||
         (step.opcode() == Opcode::v_mov_b32 && step.instruction.form != Form::kDpp);
}

bool MayBeSpill(const Step& step) {
  return step.unit == Unit::kBuffer && step.info->format == Format::kMubuf &&
         step.reads[isa::gcn::kAddressSlot].count == 0;
}

bool IsFiller(const Step& step) {
  if (step.unit == Unit::kNone) return false;
  return MovesVector(step) || IsPause(step) || step.opcode() == Opcode::v_readlane_b32 ||
         step.opcode() == Opcode::v_writelane_b32 ||
         (step.unit == Unit::kScalarAlu && !step.Writes(kExecRegisters));
}

bool RestoresExecLate(const Code& code, uint32_t first) {
  const std::vector<Step>& steps = code.steps();
  uint32_t index = first;
  for (; steps[index].unit != Unit::kNone; ++index) {
    const uint32_t last = EndOfWholeWaveSpill(steps, index);
    if (last == index && !IsFiller(steps[index])) break;
    index = last;
    if (steps[index + 1].is_branch_target) return false;
  }
  return RestoresExec(steps, index);
}

bool EndsArm(const Code& code, uint32_t first) {
  const std::vector<Step>& steps = code.steps();
  uint32_t index = first + 1;
  while (!steps[index].is_branch_target && IsFiller(steps[index])) ++index;
  return steps[index].is_branch_target && RestoresExec(steps, index);
}

std::optional<Clue> TryLateCopyRepairs(const Code& code,
                                       const std::function<bool(Machine&)>& mends) {
  constexpr int kMaxRepairs = 200;
  const std::vector<Step>& steps = code.steps();
  int repairs = 0;
  for (const Step& restore : steps) {
    if (!RestoresExec(steps, restore.index) && !SwitchesToElse(restore)) continue;
    for (uint32_t index = restore.index; index > 0 && !steps[index].is_branch_target; --index) {
      const Step& copy = steps[index - 1];
      if (IsPause(copy)) continue;
      if (!MovesVector(copy)) break;
      if (repairs++ == kMaxRepairs) return std::nullopt;
      isa::Program changed = code.program();
      const auto words = changed.code.begin();
      std::rotate(words + WordOf(copy), words + WordOf(restore),
                  words + WordOf(steps[restore.index + 1]));
      if (!mends(*MakeMachine(changed))) continue;
      return Clue{.suspect = Suspect::kControlFlow,
                  .rule = "copy-before-exec-restore",
                  .address = copy.address,
                  .text = code.Quote(copy.index) +
                          " runs just before exec is restored; moved "
                          "below that, it gives the right result"};
    }
  }
  return std::nullopt;
}

}  // namespace wavediff::oracle::amdgpu
