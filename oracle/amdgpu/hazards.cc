#include "oracle/amdgpu/hazards.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "oracle/amdgpu/alarms.h"

namespace wavediff::oracle::amdgpu {

namespace {

int WaitStates(const isa::Chip& chip, const Step& step) {
  if (step.opcode() != Opcode::s_nop) return 1;
  return (step.instruction.immediate & (chip.max_nop_states - 1)) + 1;
}

[[noreturn]] void RaiseHazard(const Code& code, const Step& step, const Step& cause,
                              std::string_view rule, std::string_view predicate) {
  Alarm alarm = MakeAlarm(code, step, Verdict::kHazard, rule, predicate);
  alarm.suspect = Suspect::kHazard;
  alarm.cause = cause.address;
  throw std::move(alarm);
}

}  // namespace

void Hazards::Reset() {
  open_.clear();
  vccz_spoiler_ = nullptr;
}

bool Hazards::Open::Concerns(Registers used) const {
  for (const Registers own : hazard->first.operands(*first)) {
    if (!used.Overlaps(own)) continue;
    for (uint32_t n = std::max(own.first, used.first); n < std::min(own.end(), used.end()); ++n) {
      if (own.is_vector || n >= kScalarRegisters || !replaced[n]) return true;
    }
  }
  return false;
}

void Hazards::Check(const Code& code, const Step& step, const Hazard& hazard) const {
  for (const Registers used : hazard.second.operands(step)) {
    for (auto open = open_.rbegin(); used.count != 0 && open != open_.rend(); ++open) {
      if (open->hazard != &hazard || !open->Concerns(used)) continue;
      const bool crosses_blocks = open->crosses_blocks || step.is_branch_target;
      RaiseHazard(code, step, *open->first,
                  crosses_blocks ? "wait-states-across-blocks" : hazard.name,
                  fmt::format("comes {} wait state{} after {}{}\non {}, {} needs {}", open->states,
                              open->states == 1 ? "" : "s", code.Quote(open->first->index),
                              crosses_blocks ? ", in another block" : "", code.chip().name,
                              hazard.reason, hazard.wait_states));
    }
  }
}

// vccz is a bit of its own, which a returning scalar load can corrupt. Only a full write of vcc
// with no scalar load in flight repairs it.
void Hazards::TrackVccz(const Code& code, const Step& step, const Scoreboard& scoreboard) {
  const Registers vcc = code.Mask(Sgpr::kVcc);
  if (step.unit == Unit::kScalarMemory) {
    if (!step.instruction.dst.IsNone()) vccz_spoiler_ = &step;
  } else if (vccz_spoiler_ == nullptr) {
    return;
  } else if (step.writes[kDstSlot] == vcc || step.writes[kCarrySlot] == vcc) {
    if (scoreboard.IsDone(scoreboard.TicketOfLast(*vccz_spoiler_))) vccz_spoiler_ = nullptr;
  } else if (step.Has(Trait::kBranch) && step.Has(Trait::kReadsVcc)) {
    RaiseHazard(code, step, *vccz_spoiler_, "stale-vccz",
                fmt::format("tests vccz, which {} may have corrupted\non {}, vcc must be written "
                            "again while no scalar load is in flight",
                            code.Quote(vccz_spoiler_->index), code.chip().name));
  }
}

void Hazards::Issue(const Code& code, const Step& step, const Scoreboard& scoreboard) {
  const std::vector<Hazard>& rows = code.rules().hazards;
  if (!open_.empty()) {
    for (uint32_t rest = step.second_of; rest != 0; rest &= rest - 1) {
      Check(code, step, rows[std::countr_zero(rest)]);
    }
    for (Open& open : open_) {
      open.states += open.hazard->worth ? open.hazard->worth(step) : WaitStates(code.chip(), step);
      open.crosses_blocks |= step.is_branch_target || step.Has(Trait::kBranch);
      for (const Registers written : step.writes) {
        for (uint32_t n = written.first; written.IsScalar() && n < written.end(); ++n)
          open.replaced.set(n);
      }
    }
    // A step that runs again replaces its earlier self, so no loop makes the list grow.
    std::erase_if(open_, [&step](const Open& open) {
      return open.states >= open.hazard->wait_states || open.first == &step;
    });
  }
  for (uint32_t rest = step.first_of; rest != 0; rest &= rest - 1) {
    open_.push_back({&rows[std::countr_zero(rest)], &step});
  }
  if (code.chip().smem_corrupts_vccz) TrackVccz(code, step, scoreboard);
}

}  // namespace wavediff::oracle::amdgpu
