// Instruction selection: ifs and loops become markers, and phis become copies on their edges.
#include <algorithm>
#include <utility>

#include "backend/builtin/gcn/selector.h"

namespace wavediff::backend::gcn {

void Selector::SelectBlocks(Arm blocks) {
  const size_t cached_before = descriptors_.size();
  for (BlockId id = blocks.first;; id = source_.blocks[id].merge) {
    const ir::Block& block = source_.blocks[id];
    for (const Value value : block.code) Select(value);
    if (block.line != 0) out_.set_line(block.line);
    if (id == blocks.last) break;
    if (block.jump == ir::Jump::kIf) {
      SelectIf(id);
    } else {
      SelectLoop(id);
    }
  }
  descriptors_.resize(cached_before);
}

bool Selector::Breaks(Arm arm) const { return source_.blocks[arm.last].jump == ir::Jump::kBreak; }

bool Selector::IsEmpty(Arm arm) const {
  return arm.first == arm.last && source_.blocks[arm.first].code.empty() && !Breaks(arm);
}

void Selector::OpenIf(BlockId opener, bool negated) {
  const Value condition = source_.blocks[opener].condition;
  if (uniformity_.IsScalar(condition)) {
    SetScc(condition);
    out_.Emit(Kind::kIfScc);
  } else if (uniformity_.IsDivergent(condition)) {
    out_.Emit(Kind::kIfLanes, Get(condition));
  } else {
    const Operand active = out_.Salu(Opcode::s_and_b64, Get(condition), kExec);
    out_.last().With(kNoStrayHelpers);
    out_.Emit(Kind::kIfAny, active);
  }
  if (negated) out_.last().With(kNegated);
}

// The arm that stays needs no mask or branch of its own: it follows the if.
void Selector::SelectBreakingIf(BlockId opener, Arm breaking, Arm staying, bool negated) {
  OpenIf(opener, negated);
  SelectBlocks(breaking);
  CopyOnBreak(breaking.last);
  out_.Emit(Kind::kBreak);
  out_.Emit(Kind::kEndIf);
  SelectBlocks(staying);
}

void Selector::SelectIf(BlockId opener) {
  const ir::Block& block = source_.blocks[opener];
  Arm first = {block.successors[0], block.successors[1] - 1};
  Arm second = {block.successors[1], block.merge - 1};
  const bool negated = Breaks(second) || (IsEmpty(first) && !IsEmpty(second));
  if (negated) std::swap(first, second);
  if (Breaks(first)) return SelectBreakingIf(opener, first, second, negated);

  const std::vector<Value>& phis = source_.blocks[block.merge].phis;
  const bool divergent = uniformity_.divergent_constructs[opener];
  // What an empty arm would copy is copied before the if, so that the arm may vanish.
  const auto is_early = [&](Value phi) {
    return IsEmpty(second) && CanCopyEarly(phi, second.last);
  };
  const auto left_by_early_copy = [&](Value phi) {
    if (!divergent || !is_early(phi)) return OtherLanes::kIrrelevant;
    const Operand early = Get(Incoming(phi, second.last));
    if (!early.IsConstant()) return OtherLanes::kUnknown;
    return early.Is(kNoLanes) ? OtherLanes::kClear : OtherLanes::kSet;
  };
  for (const Value phi : phis) {
    if (is_early(phi)) CopyToPhi(phi, Get(Incoming(phi, second.last)));
  }

  OpenIf(opener, negated);
  divergent_depth_ += divergent ? 1 : 0;
  SelectBlocks(first);
  for (const Value phi : phis) {
    CopyToPhi(phi, Get(Incoming(phi, first.last)), left_by_early_copy(phi));
  }
  out_.Emit(Kind::kElse);
  SelectBlocks(second);
  for (const Value phi : phis) {
    if (is_early(phi)) continue;
    CopyToPhi(phi, Get(Incoming(phi, second.last)),
              divergent ? OtherLanes::kUnknown : OtherLanes::kIrrelevant);
  }
  if (out_.last().kind == Kind::kElse) function_.code.pop_back();
  out_.Emit(Kind::kEndIf);
  divergent_depth_ -= divergent ? 1 : 0;
}

void Selector::SelectLoop(BlockId opener) {
  const ir::Block& block = source_.blocks[opener];
  const BlockId header = block.successors[0];
  const bool divergent = uniformity_.divergent_constructs[opener];
  for (const Value phi : source_.blocks[header].phis) CopyToPhi(phi, Get(Incoming(phi, opener)));
  for (const Value phi : source_.blocks[block.merge].phis) {
    if (divergent && source_[phi].type == ir::Type::kBool) CopyToPhi(phi, kNoLanes);
  }
  out_.Emit(Kind::kLoop).With(divergent ? kDivergent : Flag{});
  divergent_depth_ += divergent ? 1 : 0;
  SelectBlocks({header, block.merge - 1});
  CopyOnBackEdge(header, block.merge - 1);
  out_.Emit(Kind::kEndLoop);
  divergent_depth_ -= divergent ? 1 : 0;
}

ir::Value Selector::Incoming(Value phi, BlockId from) const {
  const std::vector<BlockId>& predecessors = source_.blocks[source_[phi].block].predecessors;
  return source_.operand(phi, std::ranges::lower_bound(predecessors, from) - predecessors.begin());
}

Operand Selector::PhiRegister(Value phi) {
  Operand& reg = values_[phi];
  if (!reg.IsNone()) return reg;
  if (source_[phi].type == ir::Type::kBool) return reg = out_.Mask();
  return reg = uniformity_.IsScalar(phi) ? out_.Sgpr() : out_.Vgpr();
}

// A copy within a register file stays on its edge, where the allocator can remove it.
bool Selector::CanCopyEarly(Value phi, BlockId from) {
  return source_[phi].type == ir::Type::kBool ||
         Get(Incoming(phi, from)).file != PhiRegister(phi).file;
}

// A scalar instruction ignores exec, so a mask that other lanes share must be merged bit by bit.
void Selector::CopyToPhi(Value phi, Operand value, OtherLanes others) {
  const Operand reg = PhiRegister(phi);
  if (source_[phi].type != ir::Type::kBool || others == OtherLanes::kIrrelevant) {
    out_.Copy(reg, value).With(kPhiCopy);
  } else if (others == OtherLanes::kClear) {
    out_.Emit(Opcode::s_and_b64, reg, value, kExec);
  } else if (others == OtherLanes::kSet) {
    out_.Emit(Opcode::s_orn2_b64, reg, value, kExec);
  } else if (value.IsConstant()) {
    out_.Emit(value.Is(kNoLanes) ? Opcode::s_andn2_b64 : Opcode::s_or_b64, reg, reg, kExec);
  } else {
    const Operand active = out_.Salu(Opcode::s_and_b64, value, kExec);
    out_.Emit(Opcode::s_or_b64, reg, out_.Salu(Opcode::s_andn2_b64, reg, kExec), active);
  }
}

// After a divergent loop, a mask has each lane's bit from the iteration in which that lane left.
void Selector::CopyOnBreak(BlockId from) {
  const ir::Block& exit = source_.blocks[source_.blocks[from].successors[0]];
  const bool divergent = uniformity_.divergent_constructs[exit.opener];
  const bool last_iteration_only =
      faults_.Has(Fault::kBreakMaskFromInnerLoop) && exit.loop != ir::kNoBlock;
  for (const Value phi : exit.phis) {
    const Operand value = Get(Incoming(phi, from));
    if (source_[phi].type != ir::Type::kBool || !divergent ||
        (last_iteration_only && !value.IsConstant())) {
      CopyToPhi(phi, value);
    } else if (!value.Is(kNoLanes)) {
      const Operand leaving =
          value.IsConstant() ? kExec : out_.Salu(Opcode::s_and_b64, value, kExec);
      out_.Emit(Opcode::s_or_b64, Get(phi), Get(phi), leaving);
    }
  }
}

// The copies happen at once, so a phi that feeds another is saved first.
void Selector::CopyOnBackEdge(BlockId header, BlockId from) {
  const std::vector<Value>& phis = source_.blocks[header].phis;
  std::vector<Operand> values;
  values.reserve(phis.size());
  for (const Value phi : phis) {
    Operand value = Get(Incoming(phi, from));
    const bool is_phi =
        value.IsVirtual() && value.id >= Get(phis.front()).id && value.id <= Get(phis.back()).id;
    if (is_phi) value = out_.Copy(function_.NewRegister(value.file, value.size), value).dst;
    values.push_back(value);
  }
  for (size_t i = 0; i < phis.size(); ++i) CopyToPhi(phis[i], values[i]);
}

}  // namespace wavediff::backend::gcn
