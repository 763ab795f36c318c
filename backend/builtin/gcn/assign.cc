// First fit over a bitmap of the program points at which each physical register is taken.
#include "backend/builtin/gcn/assign.h"

#include <algorithm>
#include <utility>

#include "backend/builtin/gcn/alu_opcodes.h"
#include "backend/common/options.h"

namespace wavediff::backend::gcn {
namespace {

constexpr uint32_t kNone = ~0U;

// A row for each 64 points, so that a search through the registers reads consecutive words.
class Occupancy {
 public:
  Occupancy(uint32_t points, uint32_t registers)
      : registers_(registers), bits_((points / 64 + 1) * registers_) {}

  bool IsFree(uint32_t reg, uint32_t start, uint32_t end) const {
    for (uint32_t row = start / 64; row * 64 < end; ++row) {
      if ((bits_[row * registers_ + reg] & Bits(row, start, end)) != 0) return false;
    }
    return true;
  }

  // The first of reg, reg + step... below `limit` that is free in the first row of the points.
  uint32_t NextLikely(uint32_t reg, uint32_t step, uint32_t limit, const Segment& points) const {
    const uint64_t wanted = Bits(points.start / 64, points.start, points.end);
    const uint64_t* row = &bits_[points.start / 64 * registers_];
    while (reg < limit && (row[reg] & wanted) != 0) reg += step;
    return reg;
  }

  void Take(uint32_t reg, uint32_t start, uint32_t end) {
    for (uint32_t row = start / 64; row * 64 < end; ++row) {
      bits_[row * registers_ + reg] |= Bits(row, start, end);
    }
  }

 private:
  static uint64_t Bits(uint32_t row, uint32_t start, uint32_t end) {
    const uint32_t low = std::max(start, row * 64) - row * 64;
    const uint32_t high = std::min(end - row * 64, 64U);
    return (~uint64_t{0} << low) & (~uint64_t{0} >> (64 - high));
  }

  size_t registers_;
  std::vector<uint64_t> bits_;
};

// A coalesced register.
struct Candidate {
  uint32_t first = 0;  // Slot.
  uint32_t size = 0;
  uint32_t start = kNone;
  uint32_t end = 0;
  uint32_t preferred = kNone;  // A register that would save a copy or shorten an encoding.
  Operand addend;              // Sharing its register would make a v_mad_f32 a v_mac_f32.
  bool placed = false;
};

class Assigner {
 public:
  Assigner(Assignment& assignment, File file, uint32_t limit)
      : assignment_(assignment),
        function_(assignment.function),
        file_(file),
        limit_(limit),
        end_point_(ReadPoint(function_.code.size())),
        taken_(end_point_, file == File::kSgpr ? kVcc.id + kVcc.size : function_.chip->vgpr_count),
        candidate_of_(function_.slots.size(), kNone) {}

  std::optional<FileUsage> Run(bool may_spill) {
    FindCandidates();
    ReserveLaunchRegisters();
    for (size_t i = 0; i < function_.code.size(); ++i) Survey(i);
    std::vector<Candidate*> order;
    order.reserve(candidates_.size());
    for (Candidate& candidate : candidates_) {
      // One register alone finds room wherever it comes, unless the file is too small.
      const bool goes_first =
          function_.slots[candidate.first].pinned && (may_spill || candidate.size > 1);
      if (goes_first && !PlaceAnywhere(candidate)) {
        throw InternalError("no registers for a value that cannot be spilled");
      }
      if (!candidate.placed && candidate.preferred != kNone) order.push_back(&candidate);
    }
    std::ranges::sort(order, IsShorter);
    for (Candidate* candidate : order) TryToPlace(*candidate, candidate->preferred);

    order.clear();
    for (Candidate& candidate : candidates_) {
      if (!candidate.placed) order.push_back(&candidate);
    }
    // What comes last is spilled, and a long life frees the most room for its cost.
    if (may_spill) std::ranges::sort(order, IsShorter);
    std::vector<Candidate*> spilled;
    for (Candidate* candidate : order) {
      if (PlaceAnywhere(*candidate)) continue;
      if (!may_spill) return std::nullopt;
      spilled.push_back(candidate);
    }
    GiveSpillSlots(spilled);
    return usage_;
  }

 private:
  static bool IsShorter(const Candidate* a, const Candidate* b) {
    return std::pair(a->end - a->start, a->first) < std::pair(b->end - b->start, b->first);
  }

  template <typename Visit>
  bool AllSegments(const Candidate& candidate, Visit visit) const {
    const Liveness& liveness = assignment_.liveness;
    for (uint32_t i = 0; i < candidate.size; ++i) {
      for (uint32_t s = liveness.latest[candidate.first + i]; s != 0;) {
        const Segment& segment = liveness.segments[s];
        if (!visit(i, segment)) return false;
        s = segment.earlier;
      }
    }
    return true;
  }

  void FindCandidates() {
    const std::vector<Slot>& slots = function_.slots;
    candidates_.reserve(slots.size() / 2);
    for (uint32_t slot = 0; slot < slots.size(); slot += slots[slot].size) {
      if (slots[slot].file != file_ || slots[slot].whole_wave != 0) continue;
      Candidate candidate{.first = slot, .size = slots[slot].size};
      AllSegments(candidate, [&](uint32_t, const Segment& segment) {
        candidate.start = std::min(candidate.start, segment.start);
        candidate.end = std::max(candidate.end, segment.end);
        return true;
      });
      if (candidate.end == 0) continue;
      std::fill_n(candidate_of_.begin() + slot, candidate.size, candidates_.size());
      candidates_.push_back(candidate);
    }
  }

  void ReserveLaunchRegisters() {
    if (file_ != File::kSgpr) return;
    for (uint32_t reg = 0; reg < function_.reserved_sgprs; ++reg) {
      Reserve(Physical(file_, reg), 0, end_point_ + 1);
    }
    const Operand wave_offset = function_.scratch_wave_offset;
    if (!wave_offset.IsNone()) Reserve(wave_offset, 0, end_point_ + 1);
  }

  void Reserve(Operand reg, uint32_t start, uint32_t end) {
    for (uint32_t i = 0; i < reg.size; ++i) taken_.Take(reg.id + i, start, end);
  }

  Candidate* CandidateOf(Operand operand) {
    if (!operand.IsVirtual() || operand.file != file_) return nullptr;
    const uint32_t index = candidate_of_[assignment_.leaders[operand.id]];
    return index == kNone ? nullptr : &candidates_[index];
  }

  uint32_t OffsetIn(const Candidate& candidate, Operand operand) const {
    return assignment_.leaders[operand.id] - candidate.first;
  }

  void Prefer(Operand operand, Operand physical) {
    Candidate* candidate = CandidateOf(operand);
    if (candidate == nullptr || candidate->preferred != kNone) return;
    const uint32_t offset = OffsetIn(*candidate, operand);
    if (offset <= physical.id) candidate->preferred = physical.id - offset;
  }

  bool IsAllocatable(Operand operand) const {
    return operand.physical && operand.file == file_ && (operand.IsVgpr() || operand.id <= kVcc.id);
  }

  // Notes the physical registers that an instruction names, and those that it would like.
  void Survey(size_t i) {
    const Instruction& instruction = function_.code[i];
    const Operand dst = instruction.dst;
    const Operand source = instruction.src[0];
    if (instruction.kind == Kind::kCopy) {
      if (IsAllocatable(source)) {  // From the launch, or VCC from the instruction before.
        Reserve(source, source.Is(kVcc) ? WritePoint(i - 1) : 0, WritePoint(i));
        Prefer(dst, source);
      }
      if (IsAllocatable(dst)) {  // For the next part.
        Reserve(dst, WritePoint(i), end_point_ + 1);
        Prefer(source, dst);
      }
    } else if (file_ == File::kVgpr) {
      if (!IsMultiplyAdd(instruction.opcode)) return;
      if (Candidate* sum = CandidateOf(dst)) sum->addend = instruction.src[2];
    } else if (instruction.Has(kClobbersVcc)) {
      Reserve(kVcc, WritePoint(i), WritePoint(i) + 1);
    } else if (instruction.kind == Kind::kBranch) {
      Prefer(source, kVcc);
    } else if (instruction.kind == Kind::kValu) {
      const isa::gcn::OpcodeInfo& info = Info(instruction.opcode);
      if (info.dst == isa::gcn::Type::kMask) Prefer(dst, kVcc);
      if (info.src[2] == isa::gcn::Type::kMask) Prefer(instruction.src[2], kVcc);
    }
  }

  bool TryToPlace(Candidate& candidate, uint32_t base) {
    const bool is_vcc = file_ == File::kSgpr && base == kVcc.id &&
                        std::cmp_equal(candidate.size, function_.target().mask_registers());
    if (!is_vcc &&
        (base + candidate.size > limit_ || base % Alignment(file_, candidate.size) != 0)) {
      return false;
    }
    const bool is_free = AllSegments(candidate, [&](uint32_t i, const Segment& segment) {
      return taken_.IsFree(base + i, segment.start, segment.end);
    });
    if (!is_free) return false;
    AllSegments(candidate, [&](uint32_t i, const Segment& segment) {
      taken_.Take(base + i, segment.start, segment.end);
      return true;
    });
    SetHome(candidate, base, false);
    if (!is_vcc) usage_.registers = std::max(usage_.registers, base + candidate.size);
    return candidate.placed = true;
  }

  bool PlaceAnywhere(Candidate& candidate) {
    const Candidate* addend = CandidateOf(candidate.addend);
    if (addend != nullptr && addend->placed &&
        TryToPlace(candidate, assignment_.HomeOf(candidate.addend).number)) {
      return true;
    }
    const uint32_t step = Alignment(file_, candidate.size);
    const Liveness& liveness = assignment_.liveness;
    const Segment& sample = liveness.segments[liveness.latest[candidate.first]];
    for (uint32_t base = 0;; base += step) {
      base = taken_.NextLikely(base, step, limit_, sample);
      if (base + candidate.size > limit_) return false;
      if (TryToPlace(candidate, base)) return true;
    }
  }

  void SetHome(const Candidate& candidate, uint32_t base, bool spilled) {
    for (uint32_t i = 0; i < candidate.size; ++i) {
      assignment_.homes[candidate.first + i] = {base + i, spilled};
    }
  }

  // Spill slots are plentiful, so one is simply taken from a register's first point to its last.
  void GiveSpillSlots(std::vector<Candidate*>& spilled) {
    struct Lease {
      uint32_t end;
      uint32_t base;
    };
    const auto ends_later = [](Lease a, Lease b) { return a.end > b.end; };
    std::vector<std::vector<Lease>> heaps;  // By size.
    std::ranges::sort(spilled, {}, [](Candidate* c) { return std::pair(c->start, c->first); });
    for (const Candidate* candidate : spilled) {
      heaps.resize(std::max<size_t>(heaps.size(), candidate->size + 1));
      std::vector<Lease>& heap = heaps[candidate->size];
      if (!heap.empty() && heap.front().end <= candidate->start) {
        std::ranges::pop_heap(heap, ends_later);
      } else {
        heap.push_back({0, usage_.spill_slots});
        usage_.spill_slots += candidate->size;
      }
      heap.back().end = candidate->end;
      SetHome(*candidate, heap.back().base, true);
      std::ranges::push_heap(heap, ends_later);
    }
  }

  Assignment& assignment_;
  const Function& function_;
  File file_;
  uint32_t limit_;
  uint32_t end_point_;
  Occupancy taken_;
  std::vector<Candidate> candidates_;
  std::vector<uint32_t> candidate_of_;  // By slot.
  FileUsage usage_;
};

}  // namespace

std::optional<FileUsage> AssignFile(Assignment& assignment, File file, uint32_t limit,
                                    bool may_spill) {
  return Assigner(assignment, file, limit).Run(may_spill);
}

}  // namespace wavediff::backend::gcn
