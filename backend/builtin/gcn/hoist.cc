// Scheduling within straight-line code. Each load moves up together with the arithmetic that makes
// its address, until it meets the load before it, so that several are in flight at once.
#include <algorithm>
#include <array>
#include <vector>

#include "backend/builtin/gcn/passes.h"

namespace wavediff::backend::gcn {
namespace {

// How far an instruction may move. Its result takes up registers all that way.
constexpr size_t kWindow = 24;

bool IsLoad(const Instruction& instruction) {
  return instruction.kind >= Kind::kSmem && instruction.kind <= Kind::kLds &&
         !instruction.Has(kSideEffect | kWholeWave);
}

bool IsBarrier(const Instruction& instruction) {
  const bool reads_launch = instruction.kind == Kind::kCopy && instruction.src[0].physical;
  return instruction.kind > Kind::kCopy || instruction.kind == Kind::kControl ||
         instruction.Has(kWritesExec) || instruction.dst.physical || reads_launch;
}

class LoadHoister {
 public:
  explicit LoadHoister(Function& function)
      : code_(function.code),
        read_(function.slots.size()),
        written_(function.slots.size()),
        phi_fed_by_(function.slots.size()) {
    for (const Instruction& copy : code_) {
      if (copy.Has(kPhiCopy) && copy.src[0].IsVirtual()) phi_fed_by_[copy.src[0].id] = copy.dst;
    }
  }

  void Hoist(size_t load) {
    stamp_ = static_cast<uint32_t>(load + 1);
    moves_ = {};
    Take(load, load);
    size_t top = load;
    for (size_t at = load; at > 0 && load - at < kWindow; --at) {
      const Instruction& above = code_[at - 1];
      if (IsBarrier(above) || MustStayAbove(above, code_[load])) break;
      if (IsEntangled(above)) {
        const bool in_scc_pair = above.Has(kReadsScc) || code_[at].Has(kReadsScc);
        if (in_scc_pair || above.Has(kSideEffect) || IsLoad(above) ||
            above.kind == Kind::kParameter)
          break;
        Take(at - 1, load);
      } else if (!above.Has(kReadsScc)) {
        top = at - 1;
      }
    }
    MoveTo(top, load);
  }

 private:
  // Loads of a kind keep their order, which is the order in which counted waits release them. And
  // one that feeds a phi stays below the readers of the old value, or it would need a copy.
  bool MustStayAbove(const Instruction& above, const Instruction& load) const {
    for (uint32_t i = 0; i < load.dst.size; ++i) {
      const Operand phi = phi_fed_by_[load.dst.id + i];
      if (!phi.IsNone() && above.Reads(phi)) return true;
    }
    return above.kind == load.kind;
  }

  bool Marked(const std::vector<uint32_t>& marks, Operand operand) const {
    if (!operand.IsVirtual()) return false;
    const auto first = marks.begin() + operand.id;
    return std::find(first, first + operand.size, stamp_) != first + operand.size;
  }

  void Mark(std::vector<uint32_t>& marks, Operand operand) const {
    if (operand.IsVirtual()) std::fill_n(marks.begin() + operand.id, operand.size, stamp_);
  }

  bool IsEntangled(const Instruction& instruction) const {
    return Marked(read_, instruction.dst) || Marked(written_, instruction.dst) ||
           std::ranges::any_of(instruction.src, [&](Operand s) { return Marked(written_, s); });
  }

  void Take(size_t index, size_t load) {
    moves_[load - index] = true;
    Mark(written_, code_[index].dst);
    for (const Operand source : code_[index].src) Mark(read_, source);
  }

  void MoveTo(size_t top, size_t load) {
    for (size_t at = top; at <= load; ++at) {
      if (!moves_[load - at]) continue;
      const auto first = code_.begin() + static_cast<ptrdiff_t>(top++);
      const auto moving = code_.begin() + static_cast<ptrdiff_t>(at);
      const Instruction instruction = *moving;
      std::move_backward(first, moving, moving + 1);
      *first = instruction;
    }
  }

  std::vector<Instruction>& code_;
  std::vector<uint32_t> read_;  // By slot: `stamp_` if an instruction that moves reads it.
  std::vector<uint32_t> written_;
  std::vector<Operand> phi_fed_by_;  // By slot.
  uint32_t stamp_ = 0;
  std::array<bool, kWindow + 1> moves_ = {};  // By distance above the load.
};

// A scalar compare moves away from the instruction that waits for SCC, while nothing else uses it.
void HoistCompare(Function& function, size_t index) {
  std::vector<Instruction>& code = function.code;
  const Instruction compare = code[index];
  size_t top = index;
  for (size_t at = index; at > 0 && index - at < kWindow; top = --at) {
    const Instruction& above = code[at - 1];
    // A waterfall looks like one access, but its loop computes masks with scalar instructions.
    if (above.kind == Kind::kEndWaterfall && function.faults.Has(Fault::kWaterfallClobbersScc)) {
      while (code[at - 1].kind != Kind::kWaterfall) --at;
      continue;
    }
    if (above.kind == Kind::kSmem && compare.Reads(above.dst)) return;  // It would wait sooner.
    if (above.kind > Kind::kCopy || above.Has(kReadsScc | kWritesScc) || compare.Reads(above.dst) ||
        (above.kind == Kind::kCopy && above.src[0].physical)) {
      break;
    }
  }
  const auto place = code.begin() + static_cast<ptrdiff_t>(index);
  std::rotate(code.begin() + static_cast<ptrdiff_t>(top), place, place + 1);
}

}  // namespace

void HoistLoads(Function& function) {
  std::vector<Instruction>& code = function.code;
  LoadHoister hoister(function);
  for (size_t i = 0; i < code.size(); ++i) {
    if (IsLoad(code[i])) hoister.Hoist(i);
  }
  for (size_t i = 0; i < code.size(); ++i) {
    const Instruction& instruction = code[i];
    if (instruction.Has(kWritesScc) && instruction.dst.IsNone()) HoistCompare(function, i);
  }
}

}  // namespace wavediff::backend::gcn
