#include "oracle/amdgpu/scoreboard.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "oracle/amdgpu/alarms.h"

namespace wavediff::oracle::amdgpu {
namespace {

using isa::gcn::WaitCounts;

constexpr LaneMask kAllLanes = ~LaneMask();

// Loads of one kind write their registers in order, so the second need not wait for the first.
bool WritesInOrder(const Step& first, const Step& second) {
  if (first.unit == Unit::kLds) return second.unit == Unit::kLds;
  return first.IsVectorMemory() && second.IsVectorMemory() &&
         first.Has(Trait::kSampler) == second.Has(Trait::kSampler);
}

}  // namespace

void Scoreboard::Reset() {
  claims_.clear();
  footprint_ = exports_issued_ = 0;
  issued_ = done_ = {};
}

void Scoreboard::Check(const Code& code, const Step& step, LaneMask lanes) const {
  for (const Claim& claim : claims_) {
    const LaneMask shared = claim.registers.is_vector ? lanes & claim.lanes : kAllLanes;
    if (claim.IsLoad()) {
      for (const Registers& read : step.reads) {
        if (!read.Overlaps(claim.registers)) continue;
        // A sample reads the coordinates of lanes that are off, too.
        const LaneMask reading = read.is_vector && HasImplicitDerivatives(step)
                                     ? lanes.WholeQuads() & claim.lanes
                                     : shared;
        if (reading.Any()) Raise(code, step, claim, reading, false);
      }
    }
    if (shared.None() || !step.Writes(claim.registers)) continue;
    if (claim.IsLoad() && WritesInOrder(code.steps()[claim.step], step)) continue;
    Raise(code, step, claim, shared, true);
  }
}

void Scoreboard::CheckPartStart(const Code& code, const Step& step) const {
  const auto load = std::ranges::find_if(claims_, &Claim::IsLoad);
  if (load == claims_.end()) return;
  throw MissingWait(code, step, load->step, "load-pending-at-part-end",
                    fmt::format("begins the next shader part while {} is still loading {}\n"
                                "a part must wait for its loads: the next one cannot know of them",
                                code.Quote(load->step), code.Name(load->registers)));
}

uint64_t Scoreboard::Enqueue(Queue queue) {
  if (queue >= Queue::kStoreData) ++exports_issued_;
  return ++issued_[static_cast<int>(queue)];
}

void Scoreboard::AddClaim(Queue queue, const Step& step, Registers registers, LaneMask lanes) {
  if (registers.count == 0 || (registers.is_vector && lanes.None())) return;
  claims_.push_back({.registers = registers,
                     .queue = queue,
                     .lanes = lanes,
                     .step = step.index,
                     .ticket = issued_[static_cast<int>(queue)],
                     .export_ticket = exports_issued_,
                     .store_ticket = issued_[static_cast<int>(Queue::kVectorMemory)],
                     .joins = joins_,
                     .back_edges = back_edges_});
}

void Scoreboard::Issue(const isa::Chip& chip, const Step& step, LaneMask exec) {
  if (step.unit == Unit::kExport) {
    const uint8_t target = step.instruction.target;
    const Queue queue = target >= isa::gcn::kTargetParameter  ? Queue::kParameterExport
                        : target >= isa::gcn::kTargetPosition ? Queue::kPositionExport
                                                              : Queue::kColorExport;
    Enqueue(queue);
    for (const Registers source : step.reads) AddClaim(queue, step, source, exec);
    AddClaim(queue, step, kExecRegisters, exec);
  } else {
    const Queue queue = QueueOf(step);
    Enqueue(queue);
    AddClaim(queue, step, step.writes[kDstSlot], exec);
    const Registers data = step.reads[isa::gcn::kDataSlot];
    if (chip.store_data_uses_expcnt && data.count != 0) {
      Enqueue(Queue::kStoreData);
      AddClaim(Queue::kStoreData, step, data, exec);
    }
  }
  // A counter never wraps: when it is full, the next operation stalls until one is done.
  LeaveAtMost(Queue::kVectorMemory, chip.max_vmcnt);
  LeaveAtMost(Queue::kLds, WaitCounts().lgkm);
  DropFinishedClaims();
}

void Scoreboard::LeaveAtMost(Queue queue, uint64_t count) {
  const int index = static_cast<int>(queue);
  if (Outstanding(queue) > count) done_[index] = issued_[index] - count;
}

void Scoreboard::Wait(const isa::Chip& chip, const Step& step) {
  const WaitCounts counts = isa::gcn::UnpackWaitCounts(chip, step.instruction.immediate);
  const WaitCounts most = isa::gcn::UnpackWaitCounts(chip, -1);
  LeaveAtMost(Queue::kVectorMemory, counts.vm);
  LeaveAtMost(Queue::kLds, counts.lgkm);
  // Scalar loads return in any order, so only a count of zero proves one done.
  if (counts.lgkm == 0) LeaveAtMost(Queue::kScalar, 0);
  for (int queue = static_cast<int>(Queue::kStoreData); queue < kQueues; ++queue) {
    LeaveAtMost(static_cast<Queue>(queue), counts.exp);
  }
  DropFinishedClaims();

  for (Claim& claim : claims_) {
    const auto counter = claim.queue == Queue::kVectorMemory ? &WaitCounts::vm
                         : claim.IsLoad()                    ? &WaitCounts::lgkm
                                                             : &WaitCounts::exp;
    if (counts.*counter == most.*counter) continue;
    const uint64_t younger = issued_[static_cast<int>(claim.queue)] - claim.ticket;
    claim.wait = step.index;
    claim.waited_for = counts.*counter;
    claim.sufficient = claim.queue == Queue::kScalar ? 0 : static_cast<int>(younger);
    claim.joins_at_wait = joins_;
  }
}

void Scoreboard::DropFinishedClaims() {
  std::erase_if(claims_, [this](const Claim& claim) {
    if (claim.ticket <= done_[static_cast<int>(claim.queue)]) return true;
    if (claim.IsLoad()) return false;
    // expcnt cannot hold an operation together with seven younger ones, whatever their queues.
    if (exports_issued_ - claim.export_ticket >= static_cast<uint64_t>(WaitCounts().exp))
      return true;
    return claim.queue == Queue::kStoreData &&
           claim.store_ticket <= done_[static_cast<int>(Queue::kVectorMemory)];
  });
  footprint_ = 0;
  for (const Claim& claim : claims_) footprint_ |= claim.registers.Footprint();
}

WaitCounts Scoreboard::Counters() const {
  const auto count = [this](Queue first, Queue last, uint64_t most) {
    uint64_t sum = 0;
    for (int i = static_cast<int>(first); i <= static_cast<int>(last); ++i) {
      sum += Outstanding(static_cast<Queue>(i));
    }
    return static_cast<int>(std::min(sum, most));
  };
  const WaitCounts most;
  return {.vm = count(Queue::kVectorMemory, Queue::kVectorMemory, most.vm),
          .exp = count(Queue::kStoreData, Queue::kParameterExport, most.exp),
          .lgkm = count(Queue::kLds, Queue::kScalar, most.lgkm)};
}

std::string_view Scoreboard::Diagnose(const Claim& claim, const Step& step, bool overwrites) const {
  // A wait in the user's own block shows that the compiler knew of the operation, and miscounted.
  const bool miscounted = claim.wait && claim.joins_at_wait == joins_;
  const bool just_before = miscounted && step.index - *claim.wait <= 2;
  if (just_before && claim.queue == Queue::kScalar) return "scalar-load-counted-in-order";
  if (just_before && claim.IsLoad() && claim.waited_for == claim.sufficient + 1) {
    return "wait-count-too-high";
  }
  if (claim.back_edges != back_edges_) return "no-wait-after-back-edge";
  if (claim.joins != joins_) return "no-wait-after-join";
  if (claim.queue == Queue::kStoreData) return "store-data-overwritten";
  if (claim.registers == kExecRegisters) return "exec-written-during-export";
  if (!claim.IsLoad()) return "export-source-overwritten";
  if (claim.queue == Queue::kScalar && overwrites) return "scalar-load-overwritten";
  if (!miscounted) return overwrites ? "load-overwritten" : "no-wait";
  return claim.queue == Queue::kScalar ? "scalar-load-counted-in-order" : "wait-count-too-high";
}

void Scoreboard::Raise(const Code& code, const Step& step, const Claim& claim, LaneMask lanes,
                       bool overwrites) const {
  const std::string_view counter = claim.queue == Queue::kVectorMemory ? "vmcnt"
                                   : claim.IsLoad()                    ? "lgkmcnt"
                                                                       : "expcnt";
  std::string text = fmt::format("{} {} while {} {}\n", overwrites ? "overwrites" : "reads",
                                 code.Name(claim.registers), code.Quote(claim.step),
                                 claim.IsLoad() ? "is still loading it" : "has still to read it");
  if (!claim.wait) {
    text += fmt::format("no wait for {} ran between them", counter);
  } else {
    text += fmt::format("{} does not prove it done; that takes {}({})", code.Quote(*claim.wait),
                        counter, claim.sufficient);
    if (claim.queue == Queue::kScalar) text += ", as scalar loads return in any order";
  }
  if (claim.back_edges != back_edges_) {
    text += "\nthe path from one to the other takes a loop's back edge";
  } else if (claim.joins != joins_) {
    text += "\nthe path from one to the other goes through a join";
  }
  Alarm alarm = MissingWait(code, step, claim.step, Diagnose(claim, step, overwrites), text);
  if (claim.registers.is_vector) alarm.lanes = lanes;
  throw std::move(alarm);
}

}  // namespace wavediff::oracle::amdgpu
