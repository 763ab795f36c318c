// Inserts waits with the largest counts that are safe.
//
// A wait for N proves an operation done if N is 0, or if its queue is ordered and at least N
// operations joined that queue after it. The state is the list of operations that may be in flight,
// each with the fewest followers that it has on any path.
#include <algorithm>
#include <array>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "backend/builtin/gcn/passes.h"
#include "backend/ir/ir.h"
#include "isa/gcn/instruction.h"

namespace wavediff::backend::gcn {
namespace {

enum class Queue : uint8_t {
  kLoad,  // It has the samples and the stores too, unless they have counters of their own.
  kSample,
  kStore,
  kLds,
  kScalarMemory,  // The only one that is not ordered.
  kParameter,
  // These hold on to their sources until they have read them.
  kStoreData,
  kPixelExport,
  kPositionExport,
  kPrimitiveExport,
  kParameterExport,
};

// An index into Chip::wait_fields, which begin with one for each counter.
using Counter = uint8_t;
constexpr uint8_t kNoWait = 0xff;
using Counts = std::array<uint8_t, 6>;  // By Counter.
constexpr Counts kNoWaits = {kNoWait, kNoWait, kNoWait, kNoWait, kNoWait, kNoWait};

class Counters {
 public:
  explicit Counters(const isa::Chip& chip) : fields_(chip.wait_fields) {
    // By Queue, up to the first on expcnt: its counter is the first of these that the chip has.
    constexpr std::array<std::string_view, 3> kNames[] = {
        {"loadcnt", "vmcnt"}, {"samplecnt", "vmcnt"}, {"storecnt", "vscnt", "vmcnt"},
        {"dscnt", "lgkmcnt"}, {"kmcnt", "lgkmcnt"},   {"expcnt"}};
    using enum isa::gcn::Opcode;
    constexpr Opcode kWaits[] = {s_waitcnt,       s_waitcnt_vscnt, s_wait_loadcnt, s_wait_samplecnt,
                                 s_wait_storecnt, s_wait_dscnt,    s_wait_kmcnt,   s_wait_expcnt};
    for (size_t queue = 0; queue < of_queue_.size(); ++queue) {
      auto field = fields_.end();
      for (size_t i = 0; field == fields_.end(); ++i) {
        field = std::ranges::find(fields_, kNames[queue].at(i), &isa::WaitField::counter);
      }
      of_queue_[queue] = field - fields_.begin();
      opcodes_.at(of_queue_[queue]) = *std::ranges::find(
          kWaits, field->instruction, [](Opcode opcode) { return Info(opcode).name; });
    }
  }

  Counter Of(Queue queue) const {
    return of_queue_[static_cast<size_t>(std::min(queue, Queue::kParameter))];
  }
  // A field at its maximum waits for nothing.
  int LargestCount(Queue queue) const { return fields_[Of(queue)].most() - 1; }

  // One instruction waits for all the counters that it has fields for.
  void AppendWaits(Counts counts, uint32_t line, std::vector<Instruction>& out) const {
    for (size_t first = 0; first < counts.size(); ++first) {
      if (counts[first] == kNoWait) continue;
      Instruction& wait = out.emplace_back(Make(opcodes_[first]));
      wait.line = line;
      for (size_t i = 0; i < std::min(counts.size(), fields_.size()); ++i) {
        if (opcodes_[i] != wait.opcode) continue;
        wait.immediate |= isa::gcn::WaitBits(fields_[i], std::exchange(counts[i], kNoWait));
      }
    }
  }

 private:
  std::span<const isa::WaitField> fields_;
  std::array<Counter, static_cast<size_t>(Queue::kParameter) + 1> of_queue_ = {};
  std::array<Opcode, Counts().size()> opcodes_ = {};
};

Queue ExportQueue(const Instruction& instruction) {
  if (instruction.target >= isa::gcn::kTargetParameter) return Queue::kParameterExport;
  if (instruction.target == isa::gcn::kTargetPrimitive) return Queue::kPrimitiveExport;
  return instruction.target >= isa::gcn::kTargetPosition ? Queue::kPositionExport
                                                         : Queue::kPixelExport;
}

bool ArrivesAtBarrier(const Instruction& instruction) {
  return instruction.Is(Opcode::s_barrier) || instruction.Is(Opcode::s_barrier_signal);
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

// How the lanes of an operation stand to those that are on now.
enum class Lanes : uint8_t { kSame, kOthers, kAny };

struct Pending {
  Operand registers;  // None for a store, which only a fence or the end of a part waits for.
  Queue queue = Queue::kLoad;
  bool sampled = false;
  SharedAccess shared = SharedAccess::kNone;
  bool in_scratch = false;
  uint8_t followers = 0;
  Lanes lanes = Lanes::kSame;

  bool IsLike(const Pending& other) const {
    return registers.Is(other.registers) && registers.size == other.registers.size &&
           queue == other.queue && sampled == other.sampled && shared == other.shared &&
           in_scratch == other.in_scratch;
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
        continue;
      }
      const Lanes lanes = ours->lanes == theirs.lanes ? ours->lanes : Lanes::kAny;
      changed = changed || theirs.followers < ours->followers || lanes != ours->lanes;
      ours->followers = std::min(ours->followers, theirs.followers);
      ours->lanes = lanes;
    }
    return changed;
  }
};

// What goes before one instruction.
struct Preamble {
  Counts counts = kNoWaits;
  bool refresh_vccz = false;
  bool frees_vgprs = false;
};

class WaitPlanner {
 public:
  WaitPlanner(const Function& function, const Counters& counters)
      : function_(function),
        counters_(counters),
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
        preambles_.back().counts[counters_.Of(pending.queue)] = 0;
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

  Queue VectorQueue(const Instruction& access) const {
    Queue queue = access.dst.IsNone() ? Queue::kStore : Queue::kLoad;
    if (UsesSampler(access) &&
        (access.Has(kNeedsQuads) || !faults_.Has(Fault::kSampleWaitedAsLoad))) {
      queue = Queue::kSample;
    }
    return counters_.Of(queue) == counters_.Of(Queue::kLoad) ? Queue::kLoad : queue;
  }

  // Loads that finish in order may follow one another into the same registers.
  bool FollowsInOrder(const Instruction& load, const Pending& pending) const {
    if (load.kind == Kind::kLds) return pending.queue == Queue::kLds;
    if (chip_.loads_write_out_of_order && !faults_.Has(Fault::kLoadOverPendingLoad)) return false;
    return load.kind == Kind::kVmem && pending.queue == VectorQueue(load) &&
           pending.sampled == UsesSampler(load);
  }

  bool FenceAwaits(const Instruction& fence, const Pending& pending) const {
    if (OtherWavesAwait(pending) && (fence.immediate & ir::kFenceShared) != 0) return true;
    if (pending.queue > Queue::kStore || (fence.immediate & ir::kFenceBuffers) == 0) return false;
    if (pending.queue != Queue::kStore || !faults_.Has(Fault::kBarrierWithoutStoreWait))
      return true;
    const Instruction* next = &fence;
    while (next->kind == Kind::kFence && next != &function_.code.back()) ++next;
    return !ArrivesAtBarrier(*next);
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
    // A barrier itself waits for no counter.
    if (ArrivesAtBarrier(instruction)) return OtherWavesAwait(pending);
    if (instruction.kind == Kind::kFence) return FenceAwaits(instruction, pending);
    const Operand registers = pending.registers;
    const bool overwrites = instruction.Writes(registers);
    if (pending.queue >= Queue::kStoreData) {
      return overwrites || (instruction.Has(kWritesExec) && registers.Is(kExec));
    }
    // Older chips let the ALU use the other lanes of a VGPR while a load fills some.
    if (pending.lanes == Lanes::kOthers && pending.queue <= Queue::kLds &&
        instruction.kind == Kind::kValu && !instruction.Has(kDpp)) {
      return false;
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

  // A wave lingers until its stores and exports are done, and need not keep its VGPRs for that. Its
  // scratch goes with them, though.
  bool ShouldFreeVgprs() const {
    const auto stores_to_scratch = [](const Pending& p) {
      return p.queue == Queue::kStore && p.in_scratch;
    };
    return chip_.can_free_vgprs && !state_.pending.empty() &&
           (faults_.Has(Fault::kDeallocWithScratchStore) ||
            std::ranges::none_of(state_.pending, stores_to_scratch));
  }

  Preamble Prepare(const Instruction& instruction) {
    Preamble preamble;
    Counts& counts = preamble.counts;
    for (const Pending& pending : state_.pending) {
      if (!MustWaitFor(instruction, pending)) continue;
      uint8_t& count = counts[counters_.Of(pending.queue)];
      count = std::min(count, SafeCount(pending));
    }
    const bool reads_vccz =
        instruction.Is(Opcode::s_cbranch_vccz) || instruction.Is(Opcode::s_cbranch_vccnz);
    if (reads_vccz && state_.vccz_is_stale && !faults_.Has(Fault::kStaleVccz)) {
      if (HasScalarLoad()) counts[counters_.Of(Queue::kScalarMemory)] = 0;
      preamble.refresh_vccz = true;
      state_.vccz_is_stale = false;
    }
    preamble.frees_vgprs = instruction.Is(Opcode::s_endpgm) && ShouldFreeVgprs();
    if (counts == kNoWaits) return preamble;
    std::erase_if(state_.pending, [&](const Pending& pending) {
      return counts[counters_.Of(pending.queue)] <= SafeCount(pending);
    });
    const auto loosen = [&](Queue queue) {
      uint8_t& count = counts[counters_.Of(queue)];
      if (count != 0 && count != kNoWait) ++count;
    };
    if (faults_.Has(Fault::kWaitOffByOne)) loosen(Queue::kLoad);
    if (faults_.Has(Fault::kInterpWaitOffByOne) && InterpolatesFromVgprs(instruction)) {
      loosen(Queue::kParameter);
    }
    return preamble;
  }

  void Enqueue(Queue queue) {
    const int largest = counters_.LargestCount(queue);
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
      if (older->lanes != Lanes::kSame) older->lanes = Lanes::kAny;
    }
  }

  void Start(const Pending& added) {
    Enqueue(added.queue);
    Hold(added);
  }

  void Issue(const Instruction& instruction) {
    const Operand data = instruction.src[isa::gcn::kDataSlot];
    if (instruction.Has(kWritesExec) && faults_.Has(Fault::kOtherLanesSkipWait)) {
      for (Pending& pending : state_.pending) {
        const bool parts = instruction.Has(kOtherLanes) && pending.lanes == Lanes::kSame;
        pending.lanes = parts ? Lanes::kOthers : Lanes::kAny;
      }
    }
    switch (instruction.kind) {
      case Kind::kParameter: Start({instruction.dst, Queue::kParameter}); break;
      case Kind::kVmem:
        Start({.registers = instruction.dst,
               .queue = VectorQueue(instruction),
               .sampled = UsesSampler(instruction),
               .in_scratch = IsScratchAccess(instruction)});
        if (VectorQueue(instruction) == Queue::kStore && faults_.Has(Fault::kStoreCountedAsLoad)) {
          Enqueue(Queue::kLoad);
        }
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
  const Counters& counters_;
  const isa::Chip& chip_;
  Faults faults_;
  State state_;
  std::vector<State> at_label_;
  std::vector<size_t> label_index_;
  std::vector<Preamble> preambles_;
};

void AppendPreamble(const Counters& counters, const Preamble& preamble, uint32_t line,
                    std::vector<Instruction>& out) {
  if (preamble.counts != kNoWaits) counters.AppendWaits(preamble.counts, line, out);
  if (preamble.refresh_vccz) out.emplace_back(Make(Opcode::s_mov_b64, kVcc, kVcc)).line = line;
  if (preamble.frees_vgprs) {
    Instruction& message = out.emplace_back(Make(Opcode::s_sendmsg));
    message.immediate = isa::gcn::kMessageFreeVgprs;
    message.line = line;
  }
}

}  // namespace

void InsertWaits(Function& function) {
  constexpr uint8_t kNoFieldWait = 7;
  const Counters counters(*function.chip);
  std::vector<Preamble> preambles = WaitPlanner(function, counters).Run();
  std::vector<Instruction> out;
  out.reserve(function.code.size() * 3 / 2 + 2);
  for (size_t i = 0; i < function.code.size(); ++i) {
    Instruction& instruction = function.code[i];
    if (InterpolatesFromVgprs(instruction)) {  // It has a field for its wait on expcnt.
      uint8_t& count = preambles[i].counts[counters.Of(Queue::kParameter)];
      instruction.immediate = std::min(std::exchange(count, kNoWait), kNoFieldWait);
    }
    AppendPreamble(counters, preambles[i], instruction.line, out);
    if (instruction.kind != Kind::kFence) out.push_back(instruction);
  }
  AppendPreamble(counters, preambles.back(), 0, out);
  function.code = std::move(out);
}

}  // namespace wavediff::backend::gcn
