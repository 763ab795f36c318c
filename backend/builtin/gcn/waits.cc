// Inserts s_waitcnt with the largest counts that are safe.
//
// A wait for N proves an operation done if N is 0, or if its queue is ordered and at least N
// operations joined that queue after it. The state is the list of operations that may be in flight,
// each with the fewest followers that it has on any path.
#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "backend/builtin/gcn/passes.h"
#include "backend/ir/ir.h"
#include "isa/gcn/instruction.h"

namespace wavediff::backend::gcn {
namespace {

enum Counter : uint8_t { kVm, kExp, kLgkm };
constexpr uint8_t kNoWait = 0xff;
using Counts = std::array<uint8_t, 3>;  // By Counter.
constexpr Counts kNoWaits = {kNoWait, kNoWait, kNoWait};

const isa::WaitField& FieldOf(const isa::Chip& chip, Counter counter) {
  constexpr std::string_view kNames[] = {"vmcnt", "expcnt", "lgkmcnt"};
  return *std::ranges::find(chip.wait_fields, kNames[counter], &isa::WaitField::counter);
}

enum class Queue : uint8_t {
  kVectorMemory,
  kLds,
  kScalarMemory,  // The only one that is not ordered.
  // These hold on to their sources until they have read them.
  kStoreData,
  kPixelExport,
  kPositionExport,
  kParameterExport,
};

Counter CounterOf(Queue queue) {
  if (queue == Queue::kVectorMemory) return kVm;
  return queue >= Queue::kStoreData ? kExp : kLgkm;
}

Queue ExportQueue(const Instruction& instruction) {
  if (instruction.target >= isa::gcn::kTargetParameter) return Queue::kParameterExport;
  return instruction.target >= isa::gcn::kTargetPosition ? Queue::kPositionExport
                                                         : Queue::kPixelExport;
}

bool UsesSampler(const Instruction& instruction) {
  return instruction.kind == Kind::kVmem && instruction.src[isa::gcn::kSamplerSlot].size == 4;
}

// What an operation does that another wave can tell.
enum class SharedAccess : uint8_t { kNone, kRead, kWrite };

SharedAccess SharedAccessOf(const Instruction& instruction) {
  if (instruction.Has(kSideEffect)) return SharedAccess::kWrite;
  // A swizzle or a permute uses the queue but not the memory.
  return instruction.Is(Opcode::ds_read_b32) ? SharedAccess::kRead : SharedAccess::kNone;
}

struct Pending {
  Operand registers;  // None for a store, which only a fence or the end of a part waits for.
  Queue queue = Queue::kVectorMemory;
  bool sampled = false;
  SharedAccess shared = SharedAccess::kNone;
  uint8_t followers = 0;

  bool IsLike(const Pending& other) const {
    return registers.Is(other.registers) && registers.size == other.registers.size &&
           queue == other.queue && sampled == other.sampled && shared == other.shared;
  }
};

struct State {
  std::vector<Pending> pending;
  bool reachable = false;
  bool vccz_is_stale = false;

  // Returns whether that changed anything.
  bool Merge(const State& other) {
    bool changed = (other.reachable && !reachable) || (other.vccz_is_stale && !vccz_is_stale);
    reachable = reachable || other.reachable;
    vccz_is_stale = vccz_is_stale || other.vccz_is_stale;
    for (const Pending& theirs : other.pending) {
      const auto ours =
          std::ranges::find_if(pending, [&](const Pending& p) { return p.IsLike(theirs); });
      if (ours == pending.end()) {
        pending.push_back(theirs);
        changed = true;
      } else if (theirs.followers < ours->followers) {
        ours->followers = theirs.followers;
        changed = true;
      }
    }
    return changed;
  }
};

// What goes before one instruction.
struct Preamble {
  Counts counts = kNoWaits;
  bool refresh_vccz = false;
};

class WaitPlanner {
 public:
  explicit WaitPlanner(const Function& function)
      : function_(function),
        chip_(*function.chip),
        faults_(function.faults),
        at_label_(function.label_count),
        label_index_(function.label_count, kNotSeen),
        preambles_(function.code.size() + 1) {}

  // One more than there are instructions: the last is for the end of the part.
  std::vector<Preamble> Run() {
    state_.reachable = true;
    for (size_t i = 0; i < function_.code.size();) i = Step(i);
    // The next part knows nothing of this one, and uses the registers at once.
    if (!faults_.Has(Fault::kPartEndNoWait)) {
      for (const Pending& pending : state_.pending) {
        preambles_.back().counts[CounterOf(pending.queue)] = 0;
      }
    }
    return std::move(preambles_);
  }

 private:
  static constexpr size_t kNotSeen = ~size_t{0};

  // Returns the instruction to look at next.
  size_t Step(size_t i) {
    const Instruction& instruction = function_.code[i];
    if (instruction.kind == Kind::kLabel) {
      Arrive(instruction.immediate, i);
      return i + 1;
    }
    preambles_[i] = Prepare(instruction);
    Issue(instruction);
    if (instruction.kind == Kind::kBranch) {
      const size_t target = label_index_[instruction.immediate];
      const bool goes_back = target < i;
      if (!(goes_back && faults_.Has(Fault::kWaitLostOnBackEdge)) &&
          at_label_[instruction.immediate].Merge(state_) && goes_back) {
        return target;
      }
    }
    if (instruction.Is(Opcode::s_branch) || instruction.Is(Opcode::s_endpgm)) {
      state_.pending.clear();
      state_.reachable = state_.vccz_is_stale = false;
    }
    return i + 1;
  }

  void Arrive(int32_t label, size_t i) {
    label_index_[label] = i;
    State& joined = at_label_[label];
    if (!(joined.reachable && faults_.Has(Fault::kWaitLostAtJoin))) joined.Merge(state_);
    state_ = joined;
  }

  // Loads that finish in order may follow one another into the same registers.
  static bool FollowsInOrder(const Instruction& load, const Pending& pending) {
    if (load.kind == Kind::kLds) return pending.queue == Queue::kLds;
    return load.kind == Kind::kVmem && pending.queue == Queue::kVectorMemory &&
           pending.sampled == UsesSampler(load);
  }

  // Another wave may read what this one writes, and overwrite what it has yet to read.
  bool OtherWavesAwait(const Pending& pending) const {
    switch (pending.shared) {
      case SharedAccess::kNone: return false;
      case SharedAccess::kRead: return !faults_.Has(Fault::kBarrierNoReadWait);
      case SharedAccess::kWrite: return !faults_.Has(Fault::kBarrierNoWait);
    }
    return false;
  }

  bool MustWaitFor(const Instruction& instruction, const Pending& pending) const {
    // s_barrier itself waits for no counter.
    if (instruction.Is(Opcode::s_barrier)) return OtherWavesAwait(pending);
    if (instruction.kind == Kind::kFence) {
      return (pending.queue == Queue::kVectorMemory &&
              (instruction.immediate & ir::kFenceBuffers) != 0) ||
             (OtherWavesAwait(pending) && (instruction.immediate & ir::kFenceShared) != 0);
    }
    const Operand registers = pending.registers;
    const bool overwrites = instruction.Writes(registers);
    if (pending.queue >= Queue::kStoreData) {
      return overwrites || (instruction.Has(kWritesExec) && registers.Is(kExec));
    }
    if (instruction.Reads(registers)) return true;
    if (pending.queue == Queue::kScalarMemory && faults_.Has(Fault::kScalarLoadWaw)) return false;
    return overwrites && !FollowsInOrder(instruction, pending);
  }

  uint8_t SafeCount(const Pending& pending) const {
    const bool ordered =
        pending.queue != Queue::kScalarMemory || faults_.Has(Fault::kSmemWaitInOrder);
    return ordered ? pending.followers : 0;
  }

  bool HasScalarLoad() const {
    return std::ranges::any_of(state_.pending,
                               [](const Pending& p) { return p.queue == Queue::kScalarMemory; });
  }

  Preamble Prepare(const Instruction& instruction) {
    Preamble preamble;
    Counts& counts = preamble.counts;
    for (const Pending& pending : state_.pending) {
      if (!MustWaitFor(instruction, pending)) continue;
      uint8_t& count = counts[CounterOf(pending.queue)];
      count = std::min(count, SafeCount(pending));
    }
    const bool reads_vccz =
        instruction.Is(Opcode::s_cbranch_vccz) || instruction.Is(Opcode::s_cbranch_vccnz);
    if (reads_vccz && state_.vccz_is_stale && !faults_.Has(Fault::kStaleVccz)) {
      if (HasScalarLoad()) counts[kLgkm] = 0;
      preamble.refresh_vccz = true;
      state_.vccz_is_stale = false;
    }
    if (counts == kNoWaits) return preamble;
    std::erase_if(state_.pending, [&](const Pending& pending) {
      return counts[CounterOf(pending.queue)] <= SafeCount(pending);
    });
    if (faults_.Has(Fault::kWaitOffByOne) && counts[kVm] != 0 && counts[kVm] != kNoWait) {
      ++counts[kVm];
    }
    return preamble;
  }

  void Enqueue(Queue queue) {
    // A field at its maximum waits for nothing.
    const int largest = FieldOf(chip_, CounterOf(queue)).most() - 1;
    for (Pending& pending : state_.pending) {
      if (pending.queue == queue && pending.followers < largest) ++pending.followers;
    }
  }

  void Hold(const Pending& added) {
    const auto older =
        std::ranges::find_if(state_.pending, [&](const Pending& p) { return p.IsLike(added); });
    if (older == state_.pending.end()) {
      state_.pending.push_back(added);
    } else if (added.queue < Queue::kPixelExport || !faults_.Has(Fault::kExportSourceOverwritten)) {
      older->followers = 0;
    }
  }

  void Start(const Pending& added) {
    Enqueue(added.queue);
    Hold(added);
  }

  void Issue(const Instruction& instruction) {
    const Operand data = instruction.src[isa::gcn::kDataSlot];
    switch (instruction.kind) {
      case Kind::kVmem:
        Start({instruction.dst, Queue::kVectorMemory, UsesSampler(instruction)});
        if (!data.IsNone() && chip_.store_data_uses_expcnt &&
            !faults_.Has(Fault::kStoreDataNoExpcnt)) {
          Start({data, Queue::kStoreData});
        }
        break;
      case Kind::kLds:
        Start({.registers = instruction.dst,
               .queue = Queue::kLds,
               .shared = SharedAccessOf(instruction)});
        break;
      case Kind::kSmem:
        Start({instruction.dst, Queue::kScalarMemory});
        state_.vccz_is_stale = chip_.smem_corrupts_vccz;
        break;
      case Kind::kExport:
        Start({kExec, ExportQueue(instruction)});
        for (const Operand source : instruction.src) {
          if (!source.IsNone()) Hold({source, ExportQueue(instruction)});
        }
        break;
      default:  // A write of all of VCC mends vccz, unless a scalar load can still spoil it.
        if (state_.vccz_is_stale && instruction.dst.Is(kVcc) && instruction.dst.size == 2) {
          state_.vccz_is_stale = HasScalarLoad();
        }
        break;
    }
  }

  const Function& function_;
  const isa::Chip& chip_;
  Faults faults_;
  State state_;
  std::vector<State> at_label_;
  std::vector<size_t> label_index_;
  std::vector<Preamble> preambles_;
};

void AppendPreamble(const isa::Chip& chip, const Preamble& preamble, uint32_t line,
                    std::vector<Instruction>& out) {
  if (preamble.counts != kNoWaits) {
    Instruction& wait = out.emplace_back(Make(Opcode::s_waitcnt));
    for (const Counter counter : {kVm, kExp, kLgkm}) {
      wait.immediate |= isa::gcn::WaitBits(FieldOf(chip, counter), preamble.counts[counter]);
    }
    wait.line = line;
  }
  if (preamble.refresh_vccz) out.emplace_back(Make(Opcode::s_mov_b64, kVcc, kVcc)).line = line;
}

}  // namespace

void InsertWaits(Function& function) {
  const std::vector<Preamble> preambles = WaitPlanner(function).Run();
  std::vector<Instruction> out;
  out.reserve(function.code.size() * 3 / 2 + 2);
  for (size_t i = 0; i < function.code.size(); ++i) {
    const Instruction& instruction = function.code[i];
    AppendPreamble(*function.chip, preambles[i], instruction.line, out);
    if (instruction.kind != Kind::kFence) out.push_back(instruction);
  }
  AppendPreamble(*function.chip, preambles.back(), 0, out);
  function.code = std::move(out);
}

}  // namespace wavediff::backend::gcn
