// Checks the rules of ir.h and opcodes.h.
#include <fmt/format.h>

#include <algorithm>

#include "backend/common/options.h"
#include "backend/ir/passes.h"

namespace wavediff::backend::ir {
namespace {

class Verifier {
 public:
  explicit Verifier(const Function& function)
      : f_(function), seen_(function.bound()), dominator_(function.blocks.size(), kNoBlock) {}

  void Run() {
    Check(!f_.blocks.empty() && f_.blocks.back().jump == Jump::kEnd, "the last block must end");
    for (block_ = 0; block_ < f_.blocks.size(); ++block_) CheckEdges();
    for (block_ = 0; block_ < f_.blocks.size(); ++block_) CheckCode();
    for (block_ = 0; block_ < f_.blocks.size(); ++block_) CheckPhis();
    for (value_ = 1; value_ < f_.bound(); ++value_) {
      Check(seen_[value_] || f_[value_].op == Op::kConstant, "a value is in no block");
    }
  }

 private:
  void Check(bool holds, std::string_view rule) const {
    if (!holds) throw InternalError(fmt::format("bad IR at b{}, %{}: {}", block_, value_, rule));
  }

  void CheckEdges() {
    const Block& block = f_.blocks[block_];
    Check(block.predecessors.empty() == (block_ == 0), "only the first block is unreachable");
    Check(std::ranges::is_sorted(block.predecessors), "predecessors must be in order");
    for (const BlockId from : block.predecessors) {
      Check(std::ranges::count(f_.blocks[from].successors, block_) == 1, "an edge has one end");
      if (from >= block_) continue;
      BlockId& common = dominator_[block_];
      BlockId other = from;
      while (common != kNoBlock && common != other) {
        BlockId& later = common > other ? common : other;
        later = dominator_[later];
      }
      common = other;
    }
    if (block.jump == Jump::kBreak || block.jump == Jump::kRepeat) {
      Check(block.loop != kNoBlock, "a jump outside any loop");
      const BlockId exit = f_.blocks[block.loop - 1].merge;
      Check(block.jump == Jump::kBreak ? block.successors[0] == exit : block_ + 1 == exit,
            "a jump misses its loop");
    }
  }

  // Whether the end of block `at`, as far as it has been seen, may use the value.
  void CheckReach(Value operand, BlockId at) const {
    Check(operand < f_.bound(), "an operand does not exist");
    if (f_[operand].op == Op::kConstant) return;
    Check(seen_[operand], "an operand comes after its user");
    const BlockId home = f_[operand].block;
    const BlockId loop = f_.blocks[home].loop;
    Check(loop == kNoBlock || at < f_.blocks[loop - 1].merge, "a loop is not closed");
    while (at > home) at = dominator_[at];
    Check(at == home, "an operand does not dominate its user");
  }

  Type Expected(char kind) const {
    switch (kind) {
      case '-': return Type::kVoid;
      case 'b': return Type::kBool;
      case 't': return Type::kTuple;
      case '=': return f_[value_].type == Type::kBool ? Type::kBool : Type::kWord;
      default: return Type::kWord;
    }
  }

  void CheckTypes() const {
    const Instruction& instruction = f_[value_];
    const OpInfo& info = Info(instruction.op);
    Check(instruction.op < Op::kFResize || instruction.op > Op::kNumber, "no instruction");
    Check(instruction.block == block_ && !seen_[value_], "a value is in the wrong block");
    Check(instruction.type == Expected(info.result), "the result has the wrong type");
    Check(info.operands.ends_with('*') || info.operands.size() == instruction.operand_count,
          "the number of operands is wrong");
    for (size_t i = 0; i < instruction.operand_count; ++i) {
      const Value operand = f_.operand(value_, i);
      if (operand == kNoValue && (IsTexture(instruction.op) || instruction.op == Op::kExport)) {
        continue;
      }
      Check(f_[operand].type == Expected(OperandKind(instruction.op, i)), "an operand's type");
    }
  }

  void CheckCode() {
    const Block& block = f_.blocks[block_];
    for (const Value phi : block.phis) {
      value_ = phi;
      CheckTypes();
      seen_[phi] = true;
    }
    Value tuple = kNoValue;
    for (const Value value : block.code) {
      value_ = value;
      const Instruction& instruction = f_[value];
      CheckTypes();
      for (const Value operand : f_.operands(value)) {
        if (operand != kNoValue) CheckReach(operand, block_);
      }
      if (instruction.op == Op::kExtract) {
        Check(f_.operand(value, 0) == tuple, "an extract must follow its tuple");
        Check(instruction.component < f_[tuple].words, "an extract is past the end");
      } else {
        tuple = value;
      }
      const bool ends = instruction.op == Op::kExport || instruction.op == Op::kReturn;
      Check(!ends || block.jump == Jump::kEnd, "outputs belong in the last block");
      seen_[value] = true;
    }
    if (block.jump != Jump::kIf) return;
    Check(f_[block.condition].type == Type::kBool, "a condition must be a bool");
    CheckReach(block.condition, block_);
  }

  void CheckPhis() {
    const Block& block = f_.blocks[block_];
    for (const Value phi : block.phis) {
      value_ = phi;
      Check(f_[phi].op == Op::kPhi && f_[phi].operand_count == block.predecessors.size(),
            "a phi needs an operand for each predecessor");
      for (size_t i = 0; i < block.predecessors.size(); ++i) {
        CheckReach(f_.operand(phi, i), block.predecessors[i]);
      }
    }
  }

  const Function& f_;
  std::vector<bool> seen_;
  std::vector<BlockId> dominator_;
  BlockId block_ = 0;
  Value value_ = kNoValue;
};

}  // namespace

void Verify(const Function& function) { Verifier(function).Run(); }

}  // namespace wavediff::backend::ir
