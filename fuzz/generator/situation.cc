#include "fuzz/generator/situation.h"

#include <algorithm>

namespace wavediff::fuzz {

Spread Situation::Flow(size_t depth) const {
  Spread flow = Spread::kConstant;
  for (size_t i = depth; i < frames.size(); ++i) flow = std::max(flow, frames[i].spread);
  return flow;
}

int Situation::Trips(size_t depth) const {
  constexpr int64_t kMany = 1 << 20;
  int64_t trips = 1;
  for (size_t i = depth; i < frames.size(); ++i) trips = std::min(trips * frames[i].trips, kMany);
  return static_cast<int>(trips);
}

bool Situation::ExcludesHelpers() const {
  return std::ranges::any_of(frames, &Frame::excludes_helpers);
}

bool Situation::IsTangled() const { return std::ranges::any_of(frames, &Frame::is_tangled); }

bool Situation::HasKnownLanes() const {
  return reconverges ? !IsTangled() : Flow() <= Spread::kUniform;
}

bool Situation::HasWholeQuads() const { return HasKnownLanes() && Flow() <= Spread::kQuad; }

bool Situation::IsInMain() const { return TargetOf(StmtKind::kReturn) == 0; }

std::optional<VariableId> Situation::OwnSlot() const {
  for (size_t i = frames.size(); frames[--i].kind != Frame::Kind::kFunction;) {
    if (frames[i].own_slot) return frames[i].own_slot;
  }
  return std::nullopt;
}

std::optional<size_t> Situation::TargetOf(StmtKind jump) const {
  if (jump == StmtKind::kDiscard) return 0;
  for (size_t i = frames.size(); i-- > 0;) {
    const Frame& frame = frames[i];
    if (frame.kind == Frame::Kind::kFunction) {
      return jump == StmtKind::kReturn ? std::optional(i) : std::nullopt;
    }
    if (jump == StmtKind::kBreak && frame.kind != Frame::Kind::kBranch) return i;
    if (jump == StmtKind::kContinue && frame.kind == Frame::Kind::kLoop) {
      return frame.may_continue ? std::optional(i) : std::nullopt;
    }
  }
  return std::nullopt;
}

std::optional<Spread> Situation::JumpLimit(StmtKind jump) const {
  const std::optional<size_t> target = TargetOf(jump);
  // No jump may skip the barrier that ends a phase.
  if (!target || (phase != Phase::kOwn && *target < phase_depth)) return std::nullopt;
  Spread limit = Spread::kLane;
  for (size_t i = *target; i < frames.size(); ++i) {
    const bool is_left = frames[i].kind == Frame::Kind::kLoop ||
                         (frames[i].kind == Frame::Kind::kSwitch && i == *target);
    if (!is_left) continue;
    if (Flow(i + 1) > frames[i].spread) return std::nullopt;
    limit = std::min(limit, frames[i].spread);
  }
  return limit;
}

void Situation::NoteJump(StmtKind jump) {
  if (jump != StmtKind::kReturn && jump != StmtKind::kDiscard) return;
  const size_t target = *TargetOf(jump);
  frames[target].spread = Flow(target);
}

}  // namespace wavediff::fuzz
