#include "backend/builtin/gcn/rewrite.h"

#include <algorithm>

namespace wavediff::backend::gcn {
namespace {

using enum isa::gcn::Opcode;

// Hands out the temporaries of one file for one instruction.
class Temporaries {
 public:
  Temporaries(File file, uint32_t first) : file_(file), next_(first) {}

  uint32_t Take(uint32_t size) {
    const uint32_t alignment = Alignment(file_, size);
    next_ = (next_ + alignment - 1) / alignment * alignment + size;
    return next_ - size;
  }
  uint32_t end() const { return next_; }

 private:
  File file_;
  uint32_t next_;
};

class Rewriter {
 public:
  Rewriter(const Assignment& assignment, const SpillPlan& plan)
      : assignment_(assignment),
        function_(assignment.function),
        wave_size_(function_.wave_size),
        plan_(plan) {}

  std::vector<Instruction> Run(bool uses_scratch) {
    out_.reserve(function_.code.size() + 8);
    if (uses_scratch && !function_.chip->has_architected_scratch) {
      const Operand low = kScratchDescriptor.Part(0);
      const Operand high = kScratchDescriptor.Part(1);
      Emit(Make(s_add_u32, low, low, function_.scratch_wave_offset));
      Emit(Make(s_addc_u32, high, high, Constant(0)));
    }
    for (const Instruction& instruction : function_.code) {
      line_ = instruction.line;
      if (instruction.kind == Kind::kCopy) {
        RewriteCopy(instruction);
      } else if (instruction.kind != Kind::kLaneJump) {
        RewriteOperands(instruction);
      }
    }
    return std::move(out_);
  }

 private:
  bool IsSpilled(Operand operand) const {
    return operand.IsVirtual() && assignment_.HomeOf(operand).spilled;
  }
  uint32_t NumberOf(Operand operand) const { return assignment_.HomeOf(operand).number; }

  static Operand At(uint32_t number, Operand operand) {
    operand.id = number;
    operand.physical = true;
    return operand;
  }
  Operand Placed(Operand operand) const {
    return operand.IsVirtual() ? At(NumberOf(operand), operand) : operand;
  }

  Instruction& Emit(const Instruction& instruction) {
    out_.push_back(instruction);
    out_.back().line = line_;
    return out_.back();
  }

  // For a vector move or reload. It belongs below the instructions that set a block's exec mask.
  void EmitUnderOwnMask(const Instruction& instruction) {
    Emit(instruction);
    if (!function_.faults.Has(Fault::kSpillBeforeExecRestore)) return;
    const auto above = std::find_if(out_.rbegin() + 1, out_.rend(), [](const Instruction& other) {
      return !other.Has(kWritesExec) && other.kind != Kind::kBranch;
    });
    if (above != out_.rend() && above->kind == Kind::kLabel) {
      std::rotate(out_.rbegin(), out_.rbegin() + 1, above);
    }
  }

  // Spill code leaves SCC and VCC alone.
  Instruction ScratchAccess(bool stores, Operand vgpr, uint32_t offset) {
    const isa::Chip& chip = *function_.chip;
    Operand scalar_offset;
    if (offset > kMaxBufferOffset) {
      // A buffer's scalar offset is added after the lanes are interleaved.
      const uint32_t scale = chip.has_architected_scratch ? 1 : wave_size_;
      scalar_offset = plan_.large_offset;
      Emit(Make(s_mov_b32, scalar_offset, Constant((offset & ~kMaxBufferOffset) * scale)));
    }
    return MakeScratchAccess(chip, stores ? Operand{} : vgpr, stores ? vgpr : Operand{}, {},
                             scalar_offset, offset & kMaxBufferOffset);
  }

  void AccessSgprInScratch(bool stores, uint32_t slot) {
    const uint32_t offset = plan_.sgpr_slot_offset + 4 * (slot - plan_.lane_vgprs * wave_size_);
    Emit(Make(s_mov_b64, plan_.saved_exec, kExec));
    Emit(Make(s_mov_b64, kExec, Constant(1)));
    Emit(ScratchAccess(stores, plan_.transfer, offset));
    Emit(Make(s_mov_b64, kExec, plan_.saved_exec));
  }

  void TransferSgpr(bool stores, Operand sgpr, uint32_t slot) {
    const bool in_scratch = slot >= plan_.lane_vgprs * wave_size_;
    const Operand vgpr = in_scratch
                             ? plan_.transfer
                             : Physical(File::kVgpr, plan_.first_lane_vgpr + slot / wave_size_);
    const Operand lane = Constant(in_scratch ? 0 : slot % wave_size_);
    if (stores) Emit(Make(v_writelane_b32, vgpr, sgpr, lane));
    if (in_scratch) AccessSgprInScratch(stores, slot);
    if (!stores) Emit(Make(v_readlane_b32, sgpr, vgpr, lane));
  }

  void Transfer(bool stores, Operand reg, Operand spilled) {
    for (uint32_t i = 0; i < spilled.size; ++i) {
      const uint32_t slot = NumberOf(spilled) + i;
      if (spilled.IsSgpr()) {
        TransferSgpr(stores, reg.Part(i), slot);
      } else {
        EmitUnderOwnMask(ScratchAccess(stores, reg.Part(i), plan_.vgpr_slot_offset + 4 * slot));
      }
    }
  }
  void Reload(Operand reg, Operand spilled) { Transfer(false, reg, spilled); }
  void Store(Operand reg, Operand spilled) { Transfer(true, reg, spilled); }

  uint32_t FirstTemporary(File file) const {
    return file == File::kSgpr ? plan_.sgpr_temporaries : plan_.vgpr_temporaries;
  }

  void Move(Operand dst, Operand source, uint32_t flags) {
    if (dst.Is(source)) return;
    if (dst.IsVgpr()) return EmitUnderOwnMask(Make(v_mov_b32, dst, source));
    // s_mov_b64 is for masks, and is narrowed with them.
    if (dst.size > function_.target().mask_registers()) {
      for (uint32_t i = 0; i < dst.size; ++i) Emit(Make(s_mov_b32, dst.Part(i), source.Part(i)));
      return;
    }
    Emit(Make(dst.size == 2 ? s_mov_b64 : s_mov_b32, dst, source)).With(flags & kParksLanes);
  }

  // Within a file a copy needs no temporary unless both sides are spilled.
  void RewriteCopy(const Instruction& copy) {
    const Operand dst = copy.dst;
    Operand source = copy.src[0];
    const bool same_file = dst.file == source.file;
    if (IsSpilled(source)) {
      if (same_file && !IsSpilled(dst)) return Reload(Placed(dst), source);
      if (same_file && NumberOf(dst) == NumberOf(source)) return;
      const Operand temporary = At(FirstTemporary(source.file), source);
      Reload(temporary, source);
      source = temporary;
    }
    source = Placed(source);
    if (!IsSpilled(dst)) return Move(Placed(dst), source, copy.flags);
    if (same_file) return Store(source, dst);
    const Operand temporary = At(FirstTemporary(dst.file), dst);
    Move(temporary, source, 0);
    Store(temporary, dst);
  }

  // An instruction reads before it writes, so its result may share a temporary with a source.
  void RewriteOperands(const Instruction& original) {
    Instruction instruction = original;
    Temporaries sgprs(File::kSgpr, plan_.sgpr_temporaries);
    Temporaries vgprs(File::kVgpr, plan_.vgpr_temporaries);
    const auto reloaded = [&](Operand spilled) {
      const Operand reg = At((spilled.IsSgpr() ? sgprs : vgprs).Take(spilled.size), spilled);
      Reload(reg, spilled);
      return reg;
    };
    const auto earlier_copy = [&](Operand operand, size_t count) {
      for (size_t i = 0; i < count; ++i) {
        if (original.src[i].Is(operand) && original.src[i].size == operand.size) {
          return At(instruction.src[i].id, operand);
        }
      }
      return Operand{};
    };
    for (size_t i = 0; i < original.src.size(); ++i) {
      const Operand source = original.src[i];
      if (!IsSpilled(source)) {
        instruction.src[i] = Placed(source);
        continue;
      }
      instruction.src[i] = earlier_copy(source, i);
      if (instruction.src[i].IsNone()) instruction.src[i] = reloaded(source);
    }
    const Operand dst = original.dst;
    if (!IsSpilled(dst)) {
      instruction.dst = Placed(dst);
      out_.push_back(instruction);
      return;
    }
    instruction.dst = earlier_copy(dst, original.src.size());
    if (instruction.dst.IsNone()) {
      instruction.dst = original.Has(kReadsDst) ? reloaded(dst) : At(FirstTemporary(dst.file), dst);
    }
    out_.push_back(instruction);
    Store(instruction.dst, dst);
  }

  const Assignment& assignment_;
  const Function& function_;
  uint32_t wave_size_;
  const SpillPlan& plan_;
  std::vector<Instruction> out_;
  uint32_t line_ = 0;
};

}  // namespace

uint32_t CountTemporaries(const Function& function, File file) {
  uint32_t most = 0;
  for (const Instruction& instruction : function.code) {
    Temporaries temporaries(file, 0);
    for (const Operand source : instruction.src) {
      if (source.IsVirtual() && source.file == file) temporaries.Take(source.size);
    }
    const Operand dst = instruction.dst;
    if (dst.IsVirtual() && dst.file == file) {
      if (instruction.Has(kReadsDst)) temporaries.Take(dst.size);
      most = std::max<uint32_t>(most, dst.size);
    }
    most = std::max(most, temporaries.end());
  }
  return most;
}

std::vector<Instruction> Rewrite(const Assignment& assignment, const SpillPlan& plan,
                                 bool uses_scratch) {
  return Rewriter(assignment, plan).Run(uses_scratch);
}

}  // namespace wavediff::backend::gcn
