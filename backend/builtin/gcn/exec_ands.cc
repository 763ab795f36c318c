// A vector compare gives 0 for inactive lanes. While exec stays the same, its result and what is
// built from it need no AND with exec.
#include <vector>

#include "backend/builtin/gcn/passes.h"

namespace wavediff::backend::gcn {
namespace {

class CleanMasks {
 public:
  explicit CleanMasks(const Function& function)
      : faults_(function.faults),
        mask_size_(function.target().mask_registers()),
        vcc_(function.slots.size()),
        clean_in_(vcc_ + 1) {}

  bool Has(Operand mask) const {
    if (mask.Is(kExec) || mask.Is(kNoLanes)) return true;
    return IsTracked(mask) && clean_in_[Key(mask)] == epoch_;
  }

  void Update(const Instruction& instruction) {
    if (IsTracked(instruction.dst)) {
      clean_in_[Key(instruction.dst)] = GivesCleanMask(instruction) ? epoch_ : 0;
    }
    if (instruction.Has(kWritesExec) || instruction.kind == Kind::kLabel) ++epoch_;
  }

 private:
  bool IsTracked(Operand mask) const {
    return mask.IsSgpr() && (mask.physical ? mask.Is(kVcc) : mask.size == mask_size_);
  }
  size_t Key(Operand mask) const { return mask.physical ? vcc_ : mask.id; }

  bool GivesCleanMask(const Instruction& instruction) const {
    const Operand a = instruction.src[0];
    const Operand b = instruction.src[1];
    if (instruction.kind == Kind::kValu) return true;
    if (instruction.kind == Kind::kCopy) return Has(a);
    switch (instruction.opcode) {
      case Opcode::s_and_b64: return Has(a) || Has(b);
      case Opcode::s_andn2_b64: return Has(a);
      case Opcode::s_or_b64:
      case Opcode::s_xor_b64:
      case Opcode::s_cselect_b64: return Has(a) && Has(b);
      case Opcode::s_not_b64: return faults_.Has(Fault::kNegatedMaskKeepsInactive) && Has(a);
      default: return false;
    }
  }

  Faults faults_;
  int mask_size_;
  size_t vcc_;
  std::vector<uint32_t> clean_in_;  // By slot: the epoch in which it was found clean.
  uint32_t epoch_ = 1;              // A stretch of code under one exec mask.
};

}  // namespace

void DropNeedlessExecAnds(Function& function) {
  std::vector<Instruction>& code = function.code;
  CleanMasks clean(function);
  for (size_t i = 0; i < code.size(); ++i) {
    Instruction& instruction = code[i];
    const bool scc_is_read = i + 1 < code.size() && code[i + 1].Has(kReadsScc);
    if (instruction.Is(Opcode::s_and_b64) && instruction.src[1].Is(kExec) && !scc_is_read) {
      const Operand mask = instruction.src[0].Is(kAllLanes) ? kExec : instruction.src[0];
      if (clean.Has(mask)) {
        instruction.kind = Kind::kCopy;
        instruction.flags &= ~kWritesScc;
        instruction.src = {mask};
      }
    }
    clean.Update(instruction);
  }
}

}  // namespace wavediff::backend::gcn
