#include "oracle/amdgpu/liberties.h"

#include <fmt/format.h>

#include <array>
#include <unordered_map>

#include "oracle/amdgpu/memory_ops.h"

namespace wavediff::oracle::amdgpu {
namespace {

constexpr uint32_t kSeveral = UINT32_MAX;

// The accesses of one kind to a byte. Only a barrier orders two invocations, and only in one group.
struct Accesses {
  std::optional<uint32_t> step;
  uint32_t group = 0;       // Or kSeveral.
  uint32_t barriers = 0;    // Before the last access.
  uint32_t invocation = 0;  // Or kSeveral, since then.

  bool RacesWith(const Accesses& now) const {
    return step &&
           (group != now.group ||
            (barriers == now.barriers && (invocation != now.invocation || invocation == kSeveral)));
  }
  void Add(Accesses now) {
    if (step && group != now.group) now.group = kSeveral;
    if (step && barriers == now.barriers && invocation != now.invocation) now.invocation = kSeveral;
    *this = now;
  }
};

struct Byte {
  Accesses reads;
  Accesses writes;
  // All writes have been atomics of this kind, or stores of this value: their order cannot matter.
  std::optional<uint32_t> common_write;
};

class LibertyFinder : public Watcher {
 public:
  explicit LibertyFinder(const Context& context)
      : context_(context), found_(context.observation.liberties) {}

  void Launched(const Wave& wave) override {
    if (wave.slot == 0) lds_.clear();
  }
  void BarrierReleased(std::span<const Wave> /*waves*/) override { ++barriers_; }

  void After(const Wave& wave, const Step& step) override {
    for (const Touch& touch : context_.touches) {
      if (touch.space == Space::kOutOfRange && found_.outside.empty())
        found_.outside = context_.code.Quote(step.index) + " reaches outside of its memory";
      if (!found_.race.empty() || (touch.space != Space::kLds && touch.space != Space::kBuffer))
        continue;
      auto& bytes = (touch.space == Space::kLds ? lds_ : buffers_)[touch.Key()];
      for (const int byte : LaneMask(touch.bytes)) Visit(wave, step, touch, byte, bytes[byte]);
    }
  }

 private:
  std::optional<uint32_t> KindOfWrite(const Wave& wave, const Step& step, const Touch& touch,
                                      int byte) const {
    if (step.Has(Trait::kAtomic)) {
      const std::optional<Action> kind = CommutingKind(step);
      return kind ? std::optional(static_cast<uint32_t>(*kind) << 8) : std::nullopt;
    }
    if (step.Has(Trait::kTwoOffsets) || MemoryOpOf(step.opcode()).in_high_half) return std::nullopt;
    const Registers data = step.reads[step.unit == Unit::kLds ? 1 : isa::gcn::kDataSlot];
    if (touch.element >= data.count) return std::nullopt;
    return wave.vgprs[data.first + touch.element][touch.lane] >>
               8 * (byte - std::countr_zero(touch.bytes)) &
           0xff;
  }

  void Visit(const Wave& wave, const Step& step, const Touch& touch, int index, Byte& byte) {
    const LaneMask exec = wave.exec();
    const bool is_scalar = step.unit == Unit::kScalarMemory;
    if (is_scalar && exec.None()) return;
    const uint32_t invocation = wave.index * kMaxWaveSize + (is_scalar ? exec.First() : touch.lane);
    const Accesses now = {step.index, wave.index - wave.slot, barriers_,
                          is_scalar && exec.Count() > 1 ? kSeveral : invocation};
    const bool writes = MemoryOpOf(step.opcode()).Writes();
    const std::optional<uint32_t> kind =
        writes ? KindOfWrite(wave, step, touch, index) : std::nullopt;
    const bool has_rival = byte.writes.RacesWith(now);
    const Accesses* other = has_rival && !(kind && kind == byte.common_write) ? &byte.writes
                            : writes && byte.reads.RacesWith(now)             ? &byte.reads
                                                                              : nullptr;
    if (other != nullptr) {
      found_.race = fmt::format(
          "{} and {} reach {} from different invocations, with no barrier between them",
          context_.code.Quote(*other->step), context_.code.Quote(step.index), Describe(touch));
    }
    if (writes) byte.common_write = kind;
    (writes ? byte.writes : byte.reads).Add(now);
  }

  const Context& context_;
  Liberties& found_;
  uint32_t barriers_ = 0;
  std::unordered_map<uint64_t, std::array<Byte, 4>> buffers_;
  std::unordered_map<uint64_t, std::array<Byte, 4>> lds_;
};

}  // namespace

std::unique_ptr<Watcher> MakeLibertyFinder(const Context& context) {
  return std::make_unique<LibertyFinder>(context);
}

}  // namespace wavediff::oracle::amdgpu
