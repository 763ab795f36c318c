// A load has to see a write only if the shader orders the two. Within a workgroup that takes a
// barrier. Between workgroups the writer's signals through a word of memory, and the reader's hears
// of it there. Workgroups run one after another, so all signals of the others are in the past.
#include "oracle/amdgpu/caches.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include "oracle/amdgpu/alarms.h"
#include "oracle/amdgpu/memory_ops.h"

namespace wavediff::oracle::amdgpu {
namespace {

// One run of an instruction.
struct Event {
  uint64_t time = 0;
  uint32_t group = 0;  // The index of its first wave.
  uint32_t wave = 0;
  uint32_t barriers = 0;
  uint32_t step = 0;

  // In every order in which the waves of a group may run.
  bool Precedes(const Event& other) const {
    return group == other.group &&
           (wave == other.wave ? time <= other.time : barriers < other.barriers);
  }
};

// That the running group has read a word through which others signalled. Each mask has a bit for
// each slot whose wave is sure to be past that point.
struct Hearing {
  uint32_t step = 0;
  uint64_t heard = 0;
  uint64_t then_invalidated_near = 0;
  uint64_t then_invalidated_far = 0;
  uint64_t then_invalidated_scalar = 0;
};

bool IsScalar(const Step& step) { return step.unit == Unit::kScalarMemory; }

// Calls `visit` with the mask of each of those caches that the step's unit reads through.
void ForEachCache(const Step& step, int caches, auto& hearing, const auto& visit) {
  if (IsScalar(step)) return visit(hearing.then_invalidated_scalar);
  if ((caches & kNearCache) != 0) visit(hearing.then_invalidated_near);
  if ((caches & kFarCaches) != 0) visit(hearing.then_invalidated_far);
}

class CacheChecker : public Watcher {
 public:
  explicit CacheChecker(const Context& context)
      : context_(context), order_(context.inputs.memory_order) {}

  void Launched(const Wave& wave) override {
    hearings_.clear();
    vector_invalidates_.assign(wave.slot + 1, {});
  }

  void BarrierReleased(std::span<const Wave> /*waves*/) override {
    ++now_.barriers;
    for (auto& [word, hearing] : hearings_) {
      for (uint64_t* mask : {&hearing.heard, &hearing.then_invalidated_near,
                             &hearing.then_invalidated_far, &hearing.then_invalidated_scalar}) {
        if (*mask != 0) *mask = ~uint64_t{0};
      }
    }
  }

  void After(const Wave& wave, const Step& step) override {
    if (!step.IsVectorMemory() && !IsScalar(step)) return;
    now_ = {now_.time + 1, wave.index - wave.slot, wave.index, now_.barriers, step.index};
    const int passed = CachesPassed(context_.chip(), step);
    if (step.Does(Action::kInvalidate)) return Invalidate(wave, step, passed);
    const bool writes = MemoryOpOf(step.opcode()).Writes();
    // A load or store that passes the caches is what an atomic one compiles to.
    const bool synchronizes =
        order_.buffers_between_groups && (step.Has(Trait::kAtomic) || passed == kAllCaches);
    bool starts_coherent = false;
    for (const Touch& touch : context_.touches) {
      if (touch.space != Space::kBuffer) continue;
      if (synchronizes && step.writes[kDstSlot].count != 0) Hear(wave, touch);
      if (synchronizes && writes) Signal(touch);
      const bool coherent = context_.memory.IsCoherent(touch.buffer, touch.word);
      if (touch.element == 0) starts_coherent = coherent;
      if (!coherent) continue;
      // A load of other words may be widened, to four or for a scalar one to any power of two.
      const bool may_be_unused = !starts_coherent && (IsScalar(step) || touch.element == 3);
      if (writes) {
        last_writes_[touch.Key()] = now_;
      } else if (passed != kAllCaches && !may_be_unused) {
        CheckLoad(wave, step, touch, kAllCaches & ~passed);
      }
    }
  }

 private:
  static uint64_t BitOf(const Wave& wave) { return uint64_t{1} << wave.slot; }

  void Invalidate(const Wave& wave, const Step& step, int caches) {
    if ((caches & kNearCache) != 0)
      (IsScalar(step) ? scalar_invalidate_ : vector_invalidates_[wave.slot]) = now_;
    for (auto& [word, hearing] : hearings_) {
      const uint64_t heard = hearing.heard & BitOf(wave);
      ForEachCache(step, caches, hearing, [heard](uint64_t& mask) { mask |= heard; });
    }
  }

  void Signal(const Touch& touch) {
    std::vector<Event>& signals = signals_[touch.Key()];
    if (!signals.empty() && signals.back().wave == now_.wave) signals.pop_back();
    signals.push_back(now_);
  }

  void Hear(const Wave& wave, const Touch& touch) {
    const auto signals = signals_.find(touch.Key());
    if (signals == signals_.end() || signals->second.front().group == now_.group) return;
    hearings_.try_emplace(touch.Key(), Hearing{now_.step}).first->second.heard |= BitOf(wave);
  }

  bool IsSignalled(uint64_t word, const Event& write) const {
    const std::vector<Event>& signals = signals_.at(word);
    for (auto signal = std::ranges::lower_bound(signals, write.time, {}, &Event::time);
         signal != signals.end() && signal->group == write.group; ++signal) {
      if (write.Precedes(*signal)) return true;
    }
    return false;
  }

  // Scalar caches see no store. A vector cache sees those of the waves that share it.
  bool MayMissOwnGroup(const Wave& wave, const Step& step, const Event& write) const {
    const bool is_fenced = order_.buffers_at_barriers || order_.buffers_between_groups;
    if (!write.Precedes(now_) || (write.wave != wave.index && !is_fenced)) return false;
    if (IsScalar(step)) return scalar_invalidate_.time < write.time;
    return write.wave != wave.index && !context_.GroupSharesVectorCache() &&
           !write.Precedes(vector_invalidates_[wave.slot]);
  }

  // `caches` are those that the load may hit in.
  void CheckLoad(const Wave& wave, const Step& step, const Touch& touch, int caches) const {
    const auto found = last_writes_.find(touch.Key());
    if (found == last_writes_.end()) return;
    const Event& write = found->second;
    if (write.group == now_.group) {
      if ((caches & kNearCache) != 0 && MayMissOwnGroup(wave, step, write))
        Raise(step, touch, write, "that write");
      return;
    }
    const Hearing* cause = nullptr;
    for (const auto& [word, hearing] : hearings_) {
      if ((hearing.heard & BitOf(wave)) == 0 || !IsSignalled(word, write)) continue;
      uint64_t fresh = BitOf(wave);
      ForEachCache(step, caches, hearing, [&fresh](uint64_t mask) { fresh &= mask; });
      if (fresh != 0) return;
      cause = &hearing;
    }
    if (cause == nullptr) return;
    Raise(step, touch, write,
          context_.code.Quote(cause->step) + " ordered it after that write of another workgroup");
  }

  [[noreturn]] void Raise(const Step& step, const Touch& touch, const Event& write,
                          std::string_view since) const {
    const std::string_view cache = IsScalar(step) ? "scalar" : "vector";
    const std::string_view why = context_.chip().has_scopes ? "its scope is too narrow"
                                 : step.instruction.glc     ? "it has no dlc"
                                                            : "it has no glc";
    Alarm alarm = MissingWait(
        context_.code, step, write.step, fmt::format("coherent-load-from-{}-cache", cache),
        fmt::format(
            "in wave {} reads {}, which is coherent, and may miss what {} in wave {} wrote\n"
            "{}, and the {} cache was not invalidated since {}",
            now_.wave, Describe(touch), context_.code.Quote(write.step), write.wave, why, cache,
            since));
    if (IsScalar(step)) {
      alarm.suspect = Suspect::kUniformLoad;
    } else {
      alarm.lanes = LaneMask::Lane(touch.lane);
    }
    throw std::move(alarm);
  }

  const Context& context_;
  const shader::MemoryOrder& order_;
  Event now_;
  Event scalar_invalidate_;
  std::vector<Event> vector_invalidates_;  // The last of each slot.
  // These three are by word.
  std::unordered_map<uint64_t, Event> last_writes_;
  std::unordered_map<uint64_t, std::vector<Event>> signals_;  // In the order of time.
  std::map<uint64_t, Hearing> hearings_;
};

}  // namespace

std::unique_ptr<Watcher> MakeCacheChecker(const Context& context) {
  return std::make_unique<CacheChecker>(context);
}

}  // namespace wavediff::oracle::amdgpu
