#include "oracle/amdgpu/scoreboard.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "oracle/amdgpu/alarms.h"

namespace wavediff::oracle::amdgpu {
namespace {

constexpr LaneMask kAllLanes = ~LaneMask();

bool WritesInOrder(const Queue& queue, const Step& first, const Step& second) {
  return queue.writes_in_order &&
         std::countr_zero(first.queues) == std::countr_zero(second.queues) &&
         first.Has(Trait::kSampler) == second.Has(Trait::kSampler);
}

int CapacityOf(const isa::Chip& chip, std::string_view counter) {
  const auto field = std::ranges::find(chip.wait_fields, counter, &isa::WaitField::counter);
  if (field == chip.wait_fields.end()) throw std::logic_error("a queue's counter has no wait");
  return field->most();
}

}  // namespace

void Scoreboard::Reset() {
  claims_.clear();
  footprint_ = 0;
  issued_ = done_ = {};
}

void Scoreboard::Check(const Code& code, const Step& step, LaneMask lanes,
                       std::optional<LaneMask> choice) const {
  for (const Claim& claim : claims_) {
    const LaneMask owned =
        claim.queue->owns_all_lanes && step.IsVectorAlu() ? kAllLanes : claim.lanes;
    const LaneMask shared = claim.registers.is_vector ? lanes & owned : kAllLanes;
    if (claim.IsLoad()) {
      for (int slot = 0; slot < std::ssize(step.reads); ++slot) {
        const Registers read = step.reads[slot];
        if (!read.Overlaps(claim.registers)) continue;
        if (choice && slot < 2 && read.is_vector && !claim.queue->owns_all_lanes &&
            (shared & (slot == 1 ? *choice : ~*choice)).None())
          continue;
        // A sample reads the coordinates of lanes that are off, too. If an earlier round of a loop
        // is loading them, the quad has several textures, and what is owed then is a matter of
        // values.
        const LaneMask reading =
            read.is_vector && HasImplicitDerivatives(step) && claim.back_edges == back_edges_
                ? lanes.WholeQuads() & claim.lanes
                : shared;
        if (reading.Any()) Raise(code, step, claim, reading, false);
      }
    }
    if (shared.None() || !step.Writes(claim.registers)) continue;
    if (claim.IsLoad() && WritesInOrder(*claim.queue, code.steps()[claim.step], step)) continue;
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

void Scoreboard::Enqueue(const Code& code, int row, const Step& step, LaneMask exec) {
  const Queue& queue = code.rules().queues[row];
  const int capacity = CapacityOf(code.chip(), queue.counter);
  ++issued_[row];
  // A counter never wraps: when it is full, the next operation stalls until one is done.
  if (queue.in_order) LeaveAtMost(row, capacity);
  for (Claim& older : claims_) {
    if (older.queue->crowded_out && older.queue->counter == queue.counter) --older.room;
  }
  const auto claim = [&](Registers registers) {
    if (registers.count == 0 || (registers.is_vector && exec.None())) return;
    claims_.push_back(
        {.registers = registers,
         .queue = &queue,
         .lanes = exec,
         .step = step.index,
         .ticket = {row, issued_[row]},
         .operation = row == code.rules().lds_queue ? TicketOfLast(row) : TicketOfLast(step),
         .room = capacity,
         .joins = joins_,
         .back_edges = back_edges_});
  };
  switch (queue.holds) {
    case Queue::kResult: return claim(step.writes[kDstSlot]);
    case Queue::kStoreData: return claim(step.reads[isa::gcn::kDataSlot]);
    case Queue::kSourcesAndExec:
      std::ranges::for_each(step.reads, claim);
      return claim(code.Mask(Sgpr::kExec));
  }
}

void Scoreboard::Issue(const Code& code, const Step& step, LaneMask exec, LaneMask flat_in_lds) {
  if (flat_in_lds.Any()) Enqueue(code, code.rules().lds_queue, step, flat_in_lds);
  for (uint32_t rest = step.queues; rest != 0; rest &= rest - 1) {
    Enqueue(code, std::countr_zero(rest), step, exec & ~flat_in_lds);
  }
  DropFinishedClaims();
}

void Scoreboard::LeaveAtMost(int row, uint64_t count) {
  if (issued_[row] - done_[row] > count) done_[row] = issued_[row] - count;
}

void Scoreboard::WaitFor(const Code& code, const Step& step, std::string_view counter, int count) {
  const std::vector<Queue>& queues = code.rules().queues;
  for (int row = 0; row < std::ssize(queues); ++row) {
    if (issued_[row] == done_[row] || queues[row].counter != counter) continue;
    if (queues[row].in_order || count == 0) LeaveAtMost(row, count);
    for (Claim& claim : claims_) {
      if (claim.ticket.queue != row) continue;
      claim.wait = step.index;
      claim.waited_for = count;
      claim.sufficient =
          queues[row].in_order ? static_cast<int>(issued_[row] - claim.ticket.number) : 0;
      claim.joins_at_wait = joins_;
    }
  }
  DropFinishedClaims();
}

void Scoreboard::Wait(const Code& code, const Step& step) {
  bool has_field = false;
  for (const isa::WaitField& field : code.chip().wait_fields) {
    if (field.instruction != step.info->name) continue;
    has_field = true;
    const int count = isa::gcn::WaitCount(field, step.instruction.immediate);
    if (count != field.most()) WaitFor(code, step, field.counter, count);
  }
  if (has_field) return;
  done_ = issued_;
  DropFinishedClaims();
}

void Scoreboard::DropFinishedClaims() {
  std::erase_if(claims_, [this](const Claim& claim) {
    return IsDone(claim.ticket) || IsDone(claim.operation) || claim.room <= 0;
  });
  footprint_ = 0;
  for (const Claim& claim : claims_) footprint_ |= claim.registers.Footprint();
}

int Scoreboard::Count(const Code& code, const isa::WaitField& field) const {
  uint64_t sum = 0;
  for (size_t row = 0; row < code.rules().queues.size(); ++row) {
    if (code.rules().queues[row].counter == field.counter) sum += issued_[row] - done_[row];
  }
  return static_cast<int>(std::min<uint64_t>(sum, field.most()));
}

std::string_view Scoreboard::Diagnose(const Code& code, const Claim& claim, const Step& step,
                                      bool overwrites) const {
  if (overwrites && step.Has(Trait::kSampler) &&
      code.steps()[claim.step].info->format == Format::kFlat)
    return "sample-overwrites-flat-load";
  // A wait in the user's own block shows that the compiler knew of the operation, and miscounted.
  const bool miscounted = claim.wait && claim.joins_at_wait == joins_;
  const bool just_before = miscounted && step.index - *claim.wait <= 2;
  if (just_before && !claim.queue->in_order) return "scalar-load-counted-in-order";
  if (just_before && claim.IsLoad() && claim.waited_for == claim.sufficient + 1) {
    return "wait-count-too-high";
  }
  if (claim.back_edges != back_edges_) return "no-wait-after-back-edge";
  if (claim.joins != joins_) return "no-wait-after-join";
  if (claim.queue->holds == Queue::kStoreData) return "store-data-overwritten";
  if (claim.registers.Overlaps(kExecRegisters)) return "exec-written-during-export";
  if (!claim.IsLoad()) return "export-source-overwritten";
  if (!claim.queue->in_order && overwrites) return "scalar-load-overwritten";
  if (!miscounted) return overwrites ? "load-overwritten" : "no-wait";
  return claim.queue->in_order ? "wait-count-too-high" : "scalar-load-counted-in-order";
}

void Scoreboard::Raise(const Code& code, const Step& step, const Claim& claim, LaneMask lanes,
                       bool overwrites) const {
  const std::string_view counter = claim.queue->counter;
  std::string text = fmt::format("{} {} while {} {}\n", overwrites ? "overwrites" : "reads",
                                 code.Name(claim.registers), code.Quote(claim.step),
                                 claim.IsLoad() ? "is still loading it" : "has still to read it");
  if (!claim.wait) {
    text += fmt::format("no wait for {} ran between them", counter);
  } else {
    text += fmt::format("{} does not prove it done; that takes {}({})", code.Quote(*claim.wait),
                        counter, claim.sufficient);
    if (!claim.queue->in_order) text += ", as scalar loads return in any order";
  }
  const bool in_other_lanes = claim.registers.is_vector && (lanes & claim.lanes).None();
  if (in_other_lanes)
    text +=
        fmt::format("\non {}, a load owns the lanes that it leaves alone, too", code.chip().name);
  if (claim.back_edges != back_edges_) {
    text += "\nthe path from one to the other takes a loop's back edge";
  } else if (claim.joins != joins_) {
    text += "\nthe path from one to the other goes through a join";
  }
  const std::string_view rule =
      in_other_lanes ? "load-pending-in-other-lanes" : Diagnose(code, claim, step, overwrites);
  Alarm alarm = MissingWait(code, step, claim.step, rule, text);
  if (claim.registers.is_vector) alarm.lanes = lanes;
  throw std::move(alarm);
}

}  // namespace wavediff::oracle::amdgpu
