// Moves work into the one arm that uses it, so that a wave which skips the arm skips the work.
#include <algorithm>

#include "backend/ir/folding.h"

namespace wavediff::backend::ir {
namespace {

// The first and the last block that use a value.
struct UseRange {
  BlockId first = kNoBlock;
  BlockId last = 0;
  void Add(BlockId block) {
    first = std::min(first, block);
    last = std::max(last, block);
  }
};

// Buffer loads stay early, to hide their latency. So do bools: they cost next to nothing.
bool MaySink(const Function& function, const Instruction& instruction, bool ignore_derivatives) {
  if (IsTexture(instruction.op) && function.resources[instruction.resource].MayChange())
    return false;
  if (instruction.op == Op::kSample) return ignore_derivatives;
  if (instruction.type == Type::kBool || Info(instruction.op).effect == Effect::kQuad) return false;
  return IsAlu(instruction.op) || IsTexture(instruction.op) || instruction.op == Op::kInterpolate;
}

// The first block of the arm, of an `if` at the level of `home`, that holds every use; or `home`.
BlockId ArmWithAllUses(const Function& function, BlockId home, UseRange uses) {
  if (uses.first == kNoBlock) return home;
  BlockId opener = function.blocks[uses.first].parent;
  while (opener != kNoBlock && opener >= home) {
    const Block& block = function.blocks[opener];
    if (block.parent != function.blocks[home].parent) {
      opener = block.parent;
      continue;
    }
    if (block.jump != Jump::kIf || uses.last >= block.merge) break;
    if (uses.last < block.successors[1]) return block.successors[0];
    return uses.first >= block.successors[1] ? block.successors[1] : home;
  }
  return home;
}

std::vector<UseRange> UsesByControlFlow(const Function& function) {
  std::vector<UseRange> uses(function.bound());
  for (BlockId id = 0; id < function.blocks.size(); ++id) {
    const Block& block = function.blocks[id];
    uses[block.condition].Add(id);
    for (const Value phi : block.phis) {
      for (size_t i = 0; i < block.predecessors.size(); ++i) {
        uses[function.operand(phi, i)].Add(block.predecessors[i]);
      }
    }
  }
  return uses;
}

}  // namespace

void SinkIntoBranches(Function& function, bool ignore_derivatives) {
  if (function.blocks.size() == 1) return;
  std::vector<UseRange> uses = UsesByControlFlow(function);
  bool moved = false;
  for (Value value = function.bound(); value-- > 1;) {
    Instruction& instruction = function[value];
    if (instruction.block == kNoBlock || instruction.op == Op::kPhi) continue;
    const UseRange range = uses[value];
    if (instruction.op == Op::kExtract) {
      if (range.first == kNoBlock) continue;
      uses[function.operand(value, 0)].Add(range.first);
      uses[function.operand(value, 0)].Add(range.last);
      continue;
    }
    if (range.first == kNoBlock && Info(instruction.op).effect != Effect::kWrites) continue;
    if (MaySink(function, instruction, ignore_derivatives)) {
      const BlockId target = ArmWithAllUses(function, instruction.block, range);
      if (target != instruction.block) {
        instruction.block = target;
        instruction.probed = false;
        moved = true;
      }
    }
    for (const Value operand : function.operands(value)) uses[operand].Add(instruction.block);
  }
  if (!moved) return;
  // What has moved is older than the rest of its new block, so the order of values is still good.
  for (Block& block : function.blocks) block.code.clear();
  for (Value value = 1; value < function.bound(); ++value) {
    Instruction& instruction = function[value];
    if (instruction.block == kNoBlock || instruction.op == Op::kPhi) continue;
    if (instruction.op == Op::kExtract)
      instruction.block = function[function.operand(value, 0)].block;
    function.blocks[instruction.block].code.push_back(value);
  }
}

}  // namespace wavediff::backend::ir
