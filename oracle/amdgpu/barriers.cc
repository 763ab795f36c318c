#include "oracle/amdgpu/barriers.h"

#include <fmt/format.h>

#include <bit>
#include <unordered_map>
#include <utility>

#include "oracle/amdgpu/alarms.h"
#include "oracle/amdgpu/memory_ops.h"

namespace wavediff::oracle::amdgpu {
namespace {

bool Writes(const Step& step) { return MemoryOpOf(step.opcode()).Writes(); }

std::string_view Verb(const Step& step) {
  return step.Has(Trait::kAtomic) ? "update" : Writes(step) ? "write" : "read";
}

class BarrierChecker : public Watcher {
 public:
  explicit BarrierChecker(const Context& context) : context_(context) {}

  void Launched(const Wave& wave) override {
    in_flight_.resize(wave.slot + 1);
    in_flight_[wave.slot].clear();
  }

  void Before(const Wave& wave, const Step& step) override {
    if (step.Does(Action::kSignal)) DropFinished(wave);
  }

  void After(const Wave& wave, const Step& step) override {
    std::vector<Touch> touches;
    for (const Touch& touch : context_.touches) {
      if (!AsksForOrder(step, touch)) continue;
      if (!overdue_.empty()) Check(wave, step, touch);
      if (touches.empty()) touches.reserve(context_.touches.size());
      touches.push_back(touch);
    }
    if (touches.empty()) return;
    DropFinished(wave);
    const Scoreboard::Ticket ticket =
        touches[0].space == Space::kLds
            ? wave.scoreboard.TicketOfLast(context_.code.rules().lds_queue)
            : wave.scoreboard.TicketOfLast(step);
    in_flight_[wave.slot].push_back({ticket, step.index, std::move(touches)});
  }

  // What is pending now stays so for the other waves until the next barrier, even if its own wave
  // waits or ends before that. So the order in which the waves run does not matter.
  void BarrierReleased(std::span<const Wave> waves) override {
    overdue_.clear();
    for (const Wave& wave : waves) {
      if (wave.status == WaveStatus::kEnded) continue;
      DropFinished(wave);
      for (const Access& access : in_flight_[wave.slot]) {
        for (const Touch& touch : access.touches) {
          const Overdue overdue = {wave.index, access.step, wave.next_step - 1, touch.bytes};
          std::vector<Overdue>& at_word = overdue_[touch.Key()];
          if (at_word.empty() || at_word.back() != overdue) at_word.push_back(overdue);
        }
      }
    }
  }

 private:
  struct Access {
    Scoreboard::Ticket ticket;
    uint32_t step = 0;
    std::vector<Touch> touches;
  };
  struct Overdue {
    uint32_t wave = 0;
    uint32_t step = 0;
    uint32_t barrier = 0;
    uint8_t bytes = 0;
    bool operator==(const Overdue&) const = default;
  };

  // The others may pass a split barrier as soon as the wave has signalled, so what it finishes
  // after that comes too late.
  void DropFinished(const Wave& wave) {
    if (wave.has_signalled) return;
    std::erase_if(in_flight_[wave.slot],
                  [&wave](const Access& access) { return wave.scoreboard.IsDone(access.ticket); });
  }

  // Where the shader asks for none, a conflict is a race of its own.
  bool AsksForOrder(const Step& step, const Touch& touch) const {
    const shader::MemoryOrder& order = context_.inputs.memory_order;
    if (touch.space == Space::kLds) return order.shared_at_barriers;
    return touch.space == Space::kBuffer && order.buffers_at_barriers &&
           (step.Has(Trait::kAtomic) || context_.memory.IsCoherent(touch.buffer, touch.word));
  }

  bool ChipOrders(const Step& first, const Step& second) const {
    if (first.unit == Unit::kLds || second.unit == Unit::kLds)
      return context_.chip().group_orders_lds;
    return first.IsVectorMemory() && second.IsVectorMemory() && context_.GroupSharesVectorCache();
  }

  void Check(const Wave& wave, const Step& step, const Touch& touch) const {
    const auto found = overdue_.find(touch.Key());
    if (found == overdue_.end()) return;
    for (const Overdue& overdue : found->second) {
      const Step& earlier = context_.code.steps()[overdue.step];
      if (overdue.wave == wave.index || (overdue.bytes & touch.bytes) == 0) continue;
      if ((!Writes(earlier) && !Writes(step)) || ChipOrders(earlier, step)) continue;
      if (CommutingKind(step) && CommutingKind(step) == CommutingKind(earlier)) continue;
      Raise(wave, step, touch, overdue);
    }
  }

  [[noreturn]] void Raise(const Wave& wave, const Step& step, const Touch& touch,
                          const Overdue& overdue) const {
    const Code& code = context_.code;
    const Step& earlier = code.steps()[overdue.step];
    Alarm alarm = MissingWait(
        code, step, overdue.step,
        Writes(earlier) ? "write-pending-at-barrier" : "read-pending-at-barrier",
        fmt::format("in wave {} {}s {} while {} in wave {} may have still to {} it\n"
                    "no wait for {} proves that done before {}, which waits for no counter",
                    wave.index, Verb(step), Describe(touch), code.Quote(overdue.step), overdue.wave,
                    Verb(earlier), code.rules().queues[std::countr_zero(earlier.queues)].counter,
                    code.Quote(overdue.barrier)));
    if (step.unit != Unit::kScalarMemory) alarm.lanes = LaneMask::Lane(touch.lane);
    throw std::move(alarm);
  }

  const Context& context_;
  std::vector<std::vector<Access>> in_flight_;  // By slot.
  // What was pending at the last barrier, by word.
  std::unordered_map<uint64_t, std::vector<Overdue>> overdue_;
};

}  // namespace

std::unique_ptr<Watcher> MakeBarrierChecker(const Context& context) {
  return std::make_unique<BarrierChecker>(context);
}

}  // namespace wavediff::oracle::amdgpu
