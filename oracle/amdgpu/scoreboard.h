// Which registers memory operations still own. Time plays no part: an operation is pending until a
// wait proves it done under its counter's ordering rules.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "oracle/amdgpu/code.h"

namespace wavediff::oracle::amdgpu {

class Scoreboard {
 public:
  // An operation's place in its queue.
  struct Ticket {
    int queue = 0;        // Its row in the rules.
    uint64_t number = 0;  // From 1.
  };

  void Reset();

  // Raises an alarm if the step uses a register that it may not use yet. `lanes` are those whose
  // VGPRs it uses.
  bool MayConflict(const Step& step) const { return (step.footprint & footprint_) != 0; }
  // `choice` is the mask of a select: the lanes that take its second source, and not its first.
  void Check(const Code& code, const Step& step, LaneMask lanes,
             std::optional<LaneMask> choice) const;
  void CheckPartStart(const Code& code, const Step& step) const;

  // For a step of any unit but the ALUs.
  void Issue(const Code& code, const Step& step, LaneMask exec, LaneMask flat_in_lds = {});
  void Wait(const Code& code, const Step& step);
  // For a step that has a wait as one of its fields.
  void WaitFor(const Code& code, const Step& step, std::string_view counter, int count);

  // Of the last operation to join the queue, or the step's first queue.
  Ticket TicketOfLast(int queue) const { return {queue, issued_[queue]}; }
  Ticket TicketOfLast(const Step& step) const {
    return TicketOfLast(std::countr_zero(step.queues));
  }
  // What that will be once the step is issued.
  Ticket TicketOfNext(const Step& step) const {
    const auto [queue, number] = TicketOfLast(step);
    return {queue, number + 1};
  }
  bool IsDone(Ticket ticket) const { return ticket.number <= done_[ticket.queue]; }

  // These two only serve to tell the causes of a missing wait apart.
  void NoteJoin() { ++joins_; }
  void NoteBackEdge() { ++back_edges_; }

  // The most that the counter can be.
  int Count(const Code& code, const isa::WaitField& field) const;

 private:
  // A register range that an operation will write, or has still to read.
  struct Claim {
    Registers registers;
    const Queue* queue = nullptr;
    LaneMask lanes;
    uint32_t step = 0;
    Ticket ticket;
    Ticket operation;  // Its place in its first queue.
    int room = 0;      // How many more its counter can count before it must be done.
    uint32_t joins = 0;
    uint32_t back_edges = 0;
    // The last wait on its counter since it was issued, and the count that would have sufficed.
    std::optional<uint32_t> wait;
    int waited_for = 0;
    int sufficient = 0;
    uint32_t joins_at_wait = 0;

    bool IsLoad() const { return queue->holds == Queue::kResult; }
  };

  void Enqueue(const Code& code, int row, const Step& step, LaneMask exec);
  void LeaveAtMost(int row, uint64_t count);
  void DropFinishedClaims();
  std::string_view Diagnose(const Code& code, const Claim& claim, const Step& step,
                            bool overwrites) const;
  [[noreturn]] void Raise(const Code& code, const Step& step, const Claim& claim, LaneMask lanes,
                          bool overwrites) const;

  std::vector<Claim> claims_;
  uint64_t footprint_ = 0;
  std::array<uint64_t, kMaxQueues> issued_ = {};
  std::array<uint64_t, kMaxQueues> done_ = {};
  uint32_t joins_ = 0;
  uint32_t back_edges_ = 0;
};

}  // namespace wavediff::oracle::amdgpu
