// What the shadow makes of a write of exec: a switch, a slip, a loop's exit, or no lane left.
#include <algorithm>
#include <span>

#include "oracle/explain/amdgpu/shadow.h"

namespace wavediff::oracle::amdgpu {

namespace {

// Of a write of exec. It either takes the leaving lanes out, or moves those that stay in and then
// branches past the loop's back edge if there are none.
bool IsLoopTest(const std::vector<Step>& steps, const Step& step) {
  if (step.opcode() == Opcode::s_andn2_b64) return step.instruction.src[0].Is(Sgpr::kExec);
  if (step.opcode() != Opcode::s_mov_b64) return false;
  const Step& branch = steps[step.index + 1];
  if (branch.opcode() != Opcode::s_cbranch_execz || branch.target <= branch.index) return false;
  const Step& last = steps[branch.target - 1];
  return last.opcode() == Opcode::s_branch && last.target <= step.index;
}

}  // namespace

// A branch on a helper query narrows exec just as a switch to exact mode does. They differ in how
// they go on: a switch moves the saved mask back, and a branch combines it with exec.
bool Shadow::OpensBranch(const Step& step) const {
  constexpr size_t kFarthest = 1000;
  if (step.opcode() != Opcode::s_and_saveexec_b64) return false;
  const std::span<const Step> rest = std::span(code_.steps()).subspan(step.index + 1);
  for (const Step& later : rest.first(std::min(rest.size(), kFarthest))) {
    if (later.Has(Trait::kBranch) && &later == rest.data()) return true;
    if (std::ranges::count(later.reads, step.writes[kDstSlot]) == 0) continue;
    return later.opcode() == Opcode::s_or_b64 || later.opcode() == Opcode::s_xor_b64;
  }
  return false;
}

// Compilers switch modes with s_wqm, with the live mask, or by undoing the switch just before.
// Any other write of exec that changes the mode brings back a mask that was saved before a switch.
void Shadow::NoteModeOfExec(Content mode, LaneMask exec) {
  const bool is_switch = mode != now().mode;
  slips_.lost &= ~exec;
  if (is_switch) {
    const Step& step = StepOf(now_id());
    const bool restores = step.opcode() == Opcode::s_mov_b64
                              ? !just_switched_ && !PairOf(step.instruction.src[0]).is_live_mask
                              : mode == Content::kWholeQuads && step.opcode() != Opcode::s_wqm_b64;
    if (restores && mode == Content::kExact) {
      slips_.lost |= (exec.WholeQuads() | after_switch_) & ~exec & helpers_;
      slips_.into_exact = now_id();
    }
    slips_.into_whole_quads = restores && mode == Content::kWholeQuads ? now_id() : EventId::kNone;
    after_switch_ = exec;
  }
  just_switched_ = is_switch;
}

// A mask that is read after a loop must still hold, for each lane, the bit that it left with.
void Shadow::NoteLoopExits(const Wave& wave) {
  const auto bits_of = [&wave](uint32_t number) {
    return LaneMask(uint64_t{wave.sgprs[number]} << kHalfWave | wave.sgprs[number]);
  };
  const bool is_loop_test = IsLoopTest(code_.steps(), StepOf(now_id()));
  const LaneMask leaving = is_loop_test ? now().exec & ~wave.exec() : LaneMask();
  const LaneMask returning = left_loop_ & wave.exec();
  for (uint32_t number = 0; number < Number(Sgpr::kExec) && (leaving | returning).Any(); ++number) {
    ScalarShadow& mask = sgprs[number];
    LaneMask& kept = bits_on_leaving_[number];
    kept = (kept & ~leaving) | (bits_of(number) & leaving);
    if (!mask.IsMask() || mask.writer > last_loop_test_) continue;
    const LaneMask half(uint64_t{~0U} << (mask.is_high_half ? kHalfWave : 0));
    const LaneMask changed = (kept ^ bits_of(number)) & half & returning;
    for (const int lane : changed) {
      Merge(mask.blames[lane], Accuse(Sign::kMaskChangedAfterExit, mask.writer, lane));
    }
  }
  left_loop_ = (left_loop_ & ~returning) | leaving;
  if (is_loop_test) last_loop_test_ = now_id();
}

void Shadow::NoteExecWrite(const Wave& wave, ScalarShadow& value) {
  const Event& before = now();
  const LaneMask exec = wave.exec();
  if (value.content <= Content::kCondition || OpensBranch(StepOf(now_id())))
    value.content = before.mode;
  if (value.content == Content::kWholeWave && before.mode != Content::kWholeWave) {
    outer_exec_ = before.exec;
    outer_mode_ = before.mode;
  }
  if (std::max(value.content, before.mode) != Content::kWholeWave) {
    NoteModeOfExec(value.content, exec);
    NoteLoopExits(wave);
    if (value.content == Content::kExact && StepOf(now_id()).opcode() == Opcode::s_or_b64) {
      for (const int lane : exec & ~before.exec & killed_) {
        Merge(value.blames[lane], Accuse(Sign::kKilledLaneRestored, now_id(), lane));
      }
    }
    if (exec.Any() || before.exec.Any() || just_switched_) {
      emptier_ = exec.Any() ? EventId::kNone : now_id();
      emptiness_ = just_switched_ ? Sign::kNoLanesInExactMode
                   : just_killed_ ? Sign::kNoLanesAfterKill
                                  : Sign::kNoLanesOn;
    }
    just_killed_ = false;
  }
  // The lanes by which the two modes differ are helpers.
  if (value.content != before.mode &&
      std::max(value.content, before.mode) == Content::kWholeQuads) {
    NoteKilled(exec ^ before.exec);
    dropped_ = before.exec & ~exec;
  }
  for (const int lane : exec ^ before.exec) {
    if (value.unset_by[lane] == EventId::kNone) continue;
    Merge(value.blames[lane], AccuseUnset(value.unset_by[lane], lane, exec.Has(lane)));
  }
  if (value.content == Content::kWholeQuads) {
    for (const int lane : value.says_live & demoted_ & before.exec) {
      Merge(paths[lane], Accuse(Sign::kOldHelperQuery, now_id(), lane));
    }
  }
  value.unset_by = {};
  value.says_live = {};
  BlamePaths(value.blames);
}

Blame Shadow::AccuseEmptyExec(uint32_t instructions) {
  const bool applies =
      emptier_ != EventId::kNone && event_count() > static_cast<uint32_t>(emptier_) + instructions;
  return applies ? Accuse(emptiness_, emptier_, 0) : Blame::kNone;
}

}  // namespace wavediff::oracle::amdgpu
