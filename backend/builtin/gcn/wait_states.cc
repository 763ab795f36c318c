// Inserts s_nop where the chip does not interlock: for each instruction that reads something early,
// looks back along every path for an instruction that wrote it too recently.
#include <algorithm>
#include <vector>

#include "backend/builtin/gcn/passes.h"
#include "isa/gcn/instruction.h"

namespace wavediff::backend::gcn {
namespace {

// What an earlier instruction must not have done to `operand` in the last `states` wait states.
struct Hazard {
  enum Cause : uint8_t { kVectorWrite, kScalarWrite, kInterpolation, kWideStore };
  Cause cause;
  Operand operand;
  int states;
};

bool IsInterpolation(const Instruction& instruction) {
  return Info(instruction.opcode).unit == isa::gcn::Unit::kInterpolator;
}

bool IsWideStore(const Instruction& instruction) {
  return instruction.kind == Kind::kVmem && instruction.src[isa::gcn::kDataSlot].size > 2;
}

bool Causes(const Instruction& earlier, const Hazard& hazard) {
  switch (hazard.cause) {
    case Hazard::kVectorWrite: return earlier.kind == Kind::kValu && earlier.Writes(hazard.operand);
    case Hazard::kScalarWrite:
      return earlier.kind == Kind::kSalu && earlier.dst.Overlaps(hazard.operand);
    case Hazard::kInterpolation:
      return IsInterpolation(earlier) && earlier.dst.Overlaps(hazard.operand);
    case Hazard::kWideStore:
      return IsWideStore(earlier) && earlier.src[isa::gcn::kDataSlot].Overlaps(hazard.operand);
  }
  return false;
}

class HazardFinder {
 public:
  explicit HazardFinder(const Function& function)
      : code_(function.code),
        chip_(*function.chip),
        faults_(function.faults),
        padding_(code_.size()),
        first_jump_(function.label_count, kNone),
        next_jump_(code_.size(), kNone) {}

  // By instruction, the wait states to add before it. The end of a part needs none: the next
  // begins with a load and a wait, and reads no SGPR that this one wrote.
  std::vector<uint8_t> Run() {
    for (uint32_t i = 0; i < code_.size(); ++i) {
      has_wide_store_ = has_wide_store_ || IsWideStore(code_[i]);
      if (code_[i].kind != Kind::kBranch) continue;
      next_jump_[i] = first_jump_[code_[i].immediate];
      first_jump_[code_[i].immediate] = i;
    }
    for (uint32_t i = 0; i < code_.size(); ++i) Check(i);
    return std::move(padding_);
  }

 private:
  static constexpr uint32_t kNone = ~0U;

  void Check(uint32_t i) {
    const Instruction& instruction = code_[i];
    if (instruction.kind == Kind::kValu) {
      CheckVectorAlu(i);
    } else if (instruction.kind == Kind::kVmem && chip_.vmem_reads_sgprs_early) {
      AvoidVectorWritesOfSgprs(i, 5);
    } else if (instruction.kind == Kind::kSmem && chip_.smem_reads_sgprs_early) {
      if (!faults_.Has(Fault::kSmemNoWaitStates)) AvoidVectorWritesOfSgprs(i, 4);
      const bool has_descriptor = instruction.src[0].size == 4;
      if (has_descriptor) Avoid(i, {Hazard::kScalarWrite, instruction.src[0], 4});
    }
  }

  void CheckVectorAlu(uint32_t i) {
    const Instruction& instruction = code_[i];
    if (instruction.Has(kDpp)) Avoid(i, {Hazard::kVectorWrite, instruction.src[0], 2});
    if (chip_.interp_reads_m0_early && IsInterpolation(instruction)) {
      Avoid(i, {Hazard::kScalarWrite, kM0, 1});
    }
    if (instruction.Is(Opcode::v_readlane_b32) && instruction.src[1].IsSgpr()) {
      Avoid(i, {Hazard::kVectorWrite, instruction.src[1], 4});
    }
    if (chip_.readlane_after_interp_hangs &&
        Info(instruction.opcode).dst == isa::gcn::Type::kSgpr) {
      Avoid(i, {Hazard::kInterpolation, instruction.src[0], 1});
    }
    if (has_wide_store_ && !chip_.store_data_uses_expcnt) {
      Avoid(i, {Hazard::kWideStore, instruction.dst, 1});
    }
  }

  void AvoidVectorWritesOfSgprs(uint32_t i, int states) {
    for (const Operand source : code_[i].src) {
      if (source.IsSgpr()) Avoid(i, {Hazard::kVectorWrite, source, states});
    }
  }

  void Avoid(uint32_t i, const Hazard& hazard) {
    padding_[i] = std::max<int>(padding_[i], Missing(i, hazard, hazard.states));
  }

  // The wait states that are lacking on the worst path that falls into position `at`.
  int Missing(uint32_t at, const Hazard& hazard, int states) const {
    int worst = 0;
    while (at > 0 && states > worst) {
      const Instruction& earlier = code_[--at];
      if (earlier.Is(Opcode::s_branch) || earlier.Is(Opcode::s_endpgm)) break;
      const bool leaves_block = earlier.kind == Kind::kLabel || earlier.kind == Kind::kBranch;
      if (leaves_block && faults_.Has(Fault::kHazardAcrossBlocks)) break;
      if (earlier.kind == Kind::kLabel) {
        for (uint32_t jump = first_jump_[earlier.immediate]; jump != kNone;) {
          worst = std::max(worst, Missing(jump, hazard, states - 1));
          jump = next_jump_[jump];
        }
      } else if (Causes(earlier, hazard)) {
        return states;
      } else {
        states -= 1 + padding_[at];
      }
    }
    return worst;
  }

  const std::vector<Instruction>& code_;
  const isa::Chip& chip_;
  Faults faults_;
  std::vector<uint8_t> padding_;
  std::vector<uint32_t> first_jump_;  // By label.
  std::vector<uint32_t> next_jump_;
  bool has_wide_store_ = false;
};

}  // namespace

void InsertWaitStates(Function& function) {
  if (!function.chip->needs_wait_states) return;
  const std::vector<uint8_t> padding = HazardFinder(function).Run();
  if (std::ranges::none_of(padding, std::identity())) return;
  const std::vector<Instruction>& code = function.code;
  std::vector<Instruction> out;
  out.reserve(code.size() + code.size() / 4 + 1);
  for (size_t i = 0; i < code.size(); ++i) {
    if (padding[i] != 0) {
      Instruction& nop = out.emplace_back(Make(Opcode::s_nop));
      nop.immediate = padding[i] - 1;
      nop.line = code[i].line;
    }
    out.push_back(code[i]);
  }
  function.code = std::move(out);
}

}  // namespace wavediff::backend::gcn
