// Which registers memory operations still own. Time plays no part: an operation is pending until a
// wait proves it done under its counter's ordering rules.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "oracle/amdgpu/code.h"

namespace wavediff::oracle::amdgpu {

class Scoreboard {
 public:
  // Operations leave a queue in order, except for kScalar. Queues that share a counter may overtake
  // each other.
  enum class Queue : uint8_t {
    kVectorMemory,
    kLds,
    kScalar,
    kStoreData,
    kColorExport,
    kPositionExport,
    kParameterExport,
  };
  // An operation's place in its queue.
  struct Ticket {
    Queue queue = Queue::kVectorMemory;
    uint64_t number = 0;
  };

  void Reset();

  // Raises an alarm if the step uses a register that it may not use yet. `lanes` are those whose
  // VGPRs it uses.
  bool MayConflict(const Step& step) const { return (step.footprint & footprint_) != 0; }
  void Check(const Code& code, const Step& step, LaneMask lanes) const;
  void CheckPartStart(const Code& code, const Step& step) const;

  // For a step of any unit but the ALUs.
  void Issue(const isa::Chip& chip, const Step& step, LaneMask exec);
  void Wait(const isa::Chip& chip, const Step& step);

  // Of the memory operation that was just issued.
  Ticket TicketOfLast(const Step& step) const {
    return {QueueOf(step), issued_[static_cast<int>(QueueOf(step))]};
  }
  bool IsDone(Ticket ticket) const {
    return ticket.number <= done_[static_cast<int>(ticket.queue)];
  }

  // These two only serve to tell the causes of a missing wait apart.
  void NoteJoin() { ++joins_; }
  void NoteBackEdge() { ++back_edges_; }

  bool HasScalarLoad() const { return Outstanding(Queue::kScalar) != 0; }
  // The most that each counter can be.
  isa::gcn::WaitCounts Counters() const;

 private:
  static constexpr int kQueues = 7;

  // A register range that an operation will write, or has still to read.
  struct Claim {
    Registers registers;
    Queue queue = Queue::kVectorMemory;
    LaneMask lanes;
    uint32_t step = 0;
    uint64_t ticket = 0;  // Its place in its queue, from 1.
    // For an export or store data, its place among all that expcnt counts.
    uint64_t export_ticket = 0;
    uint64_t store_ticket = 0;  // For store data, the store's place in kVectorMemory.
    uint32_t joins = 0;
    uint32_t back_edges = 0;
    // The last wait on its counter since it was issued, and the count that would have sufficed.
    std::optional<uint32_t> wait;
    int waited_for = 0;
    int sufficient = 0;
    uint32_t joins_at_wait = 0;

    bool IsLoad() const { return queue <= Queue::kScalar; }
  };

  static Queue QueueOf(const Step& step) {
    if (step.IsVectorMemory()) return Queue::kVectorMemory;
    return step.unit == Unit::kLds ? Queue::kLds : Queue::kScalar;
  }
  uint64_t Outstanding(Queue queue) const {
    return issued_[static_cast<int>(queue)] - done_[static_cast<int>(queue)];
  }
  uint64_t Enqueue(Queue queue);
  void AddClaim(Queue queue, const Step& step, Registers registers, LaneMask lanes);
  void LeaveAtMost(Queue queue, uint64_t count);
  void DropFinishedClaims();
  std::string_view Diagnose(const Claim& claim, const Step& step, bool overwrites) const;
  [[noreturn]] void Raise(const Code& code, const Step& step, const Claim& claim, LaneMask lanes,
                          bool overwrites) const;

  std::vector<Claim> claims_;
  uint64_t footprint_ = 0;
  std::array<uint64_t, kQueues> issued_ = {};
  std::array<uint64_t, kQueues> done_ = {};
  uint64_t exports_issued_ = 0;
  uint32_t joins_ = 0;
  uint32_t back_edges_ = 0;
};

}  // namespace wavediff::oracle::amdgpu
