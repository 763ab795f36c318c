#include "backend/ir/rewriter.h"

#include <algorithm>

namespace wavediff::backend::ir {

Function EmptyCopy(const Function& source) {
  Function copy{.stage = source.stage,
                .part = source.part,
                .workgroup_size = source.workgroup_size,
                .shared_bytes = source.shared_bytes,
                .float_controls = source.float_controls,
                .argument_count = source.argument_count,
                .resources = source.resources,
                .arrays = source.arrays};
  copy.instructions.reserve(source.instructions.size() * 5 / 4);
  copy.operand_pool.reserve(source.operand_pool.size() * 5 / 4);
  copy.blocks.reserve(source.blocks.size());
  return copy;
}

Rewriter::Rewriter(const Function& source, Builder& builder)
    : source_(source), b_(builder), map_(source.bound()) {}

Value Rewriter::MapConstant(Value value) {
  const Instruction& constant = source_[value];
  if (constant.op != Op::kConstant) return kNoValue;
  return map_[value] = constant.type == Type::kBool ? b_.Bool(constant.literal != 0)
                                                    : b_.Word(constant.literal);
}

Value Rewriter::Emit(Value value, const Instruction& instruction) {
  operands_.clear();
  for (const Value operand : source_.operands(value)) operands_.push_back(Mapped(operand));
  b_.set_line(instruction.line);
  b_.set_precise(instruction.precise);
  return b_.Emit(instruction, operands_);
}

void Rewriter::CopyCode(const Block& block) {
  for (const Value value : block.code) {
    if (Keeps(value)) map_[value] = Copy(value);
  }
  b_.set_line(block.line);
}

bool Rewriter::CopyRegion(BlockId first) {
  for (BlockId id = first;;) {
    const Block& block = source_.blocks[id];
    CopyCode(block);
    if (block.merge == kNoBlock) {
      if (block.jump == Jump::kBreak) pending_break_ = id;
      return block.jump == Jump::kBreak;
    }
    id = block.merge;
    if (Replace(block)) continue;
    if (block.jump == Jump::kLoop) {
      CopyLoop(block);
    } else if (CopyIf(block)) {
      return true;
    }
  }
}

void Rewriter::MapJoinToArm(const Block& join, int arm) {
  for (const Value phi : join.phis) {
    if (Keeps(phi)) map_[phi] = Mapped(source_.operand(phi, arm));
  }
}

bool Rewriter::CopyIf(const Block& opener) {
  const Block& join = source_.blocks[opener.merge];
  const Value condition = Mapped(opener.condition);
  if (const std::optional<uint32_t> known = b_.function().constant(condition)) {
    const int arm = *known != 0 ? 0 : 1;
    if (CopyRegion(opener.successors[arm])) return true;
    MapJoinToArm(join, arm);
    return false;
  }
  b_.If(condition);
  const bool then_breaks = CopyRegion(opener.successors[0]);
  if (then_breaks) breaks_.push_back(pending_break_);
  b_.Else(then_breaks);
  const bool else_breaks = CopyRegion(opener.successors[1]);
  if (else_breaks && !then_breaks) breaks_.push_back(pending_break_);
  b_.EndIf(else_breaks && !then_breaks);
  if (then_breaks && else_breaks) return true;
  if (then_breaks || else_breaks) {
    MapJoinToArm(join, then_breaks ? 1 : 0);
    return false;
  }
  for (const Value phi : join.phis) {
    if (!Keeps(phi)) continue;
    const Value from_then = Mapped(source_.operand(phi, 0));
    const Value from_else = Mapped(source_.operand(phi, 1));
    map_[phi] = from_then == from_else ? from_then : b_.Phi({from_then, from_else});
  }
  return false;
}

void Rewriter::CopyLoop(const Block& opener) {
  const Block& header = source_.blocks[opener.successors[0]];
  const Block& exit = source_.blocks[opener.merge];
  const auto varies = [&](Value phi) {
    const Value next = source_.operand(phi, 1);
    return next != phi && next != source_.operand(phi, 0);
  };
  const size_t first_break = breaks_.size();
  b_.Loop();
  EnterLoop();
  for (const Value phi : header.phis) {
    if (!Keeps(phi)) continue;
    const Value initial = Mapped(source_.operand(phi, 0));
    map_[phi] = varies(phi) ? b_.Phi({initial, kNoValue}) : initial;
  }
  const bool always_breaks = CopyRegion(opener.successors[0]);
  if (always_breaks || breaks_.size() == first_break) {
    breaks_.push_back(always_breaks ? pending_break_ : kNoBlock);
    b_.If(b_.Bool(always_breaks));
    b_.Else(true);
    b_.EndIf();
  }
  b_.EndLoop();
  for (const Value phi : header.phis) {
    if (!Keeps(phi) || !varies(phi)) continue;
    const Value next = always_breaks ? map_[phi] : Mapped(source_.operand(phi, 1));
    b_.function().operands(map_[phi])[1] = next;
  }
  for (const Value phi : exit.phis) {
    if (!Keeps(phi)) continue;
    operands_.clear();
    for (const BlockId from : std::span(breaks_).subspan(first_break)) {
      if (from == kNoBlock) {
        operands_.push_back(source_[phi].type == Type::kBool ? b_.Bool(false) : b_.Word(0));
        continue;
      }
      const auto edge = std::ranges::lower_bound(exit.predecessors, from);
      operands_.push_back(Mapped(source_.operand(phi, edge - exit.predecessors.begin())));
    }
    map_[phi] = b_.ExitPhi(operands_);
  }
  breaks_.resize(first_break);
}

}  // namespace wavediff::backend::ir
