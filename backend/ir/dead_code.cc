// Removes the values, branches and loops that no side effect depends on.
#include <bit>

#include "backend/ir/passes.h"
#include "backend/ir/rewriter.h"

namespace wavediff::backend::ir {
namespace {

class Liveness {
 public:
  explicit Liveness(const Function& function)
      : function_(function),
        values_(function.bound()),
        constructs_(function.blocks.size()),
        array_stores_(function.arrays.size()),
        arrays_(function.arrays.size()) {
    for (const Block& block : function.blocks) {
      for (const Value value : block.code) {
        if (function[value].op == Op::kStorePrivate) {
          array_stores_[function[value].resource].push_back(value);
        } else if (Info(function[value].op).effect == Effect::kWrites) {
          Need(value);
        }
      }
    }
    while (!work_.empty()) {
      const Value value = work_.back();
      work_.pop_back();
      Visit(value);
    }
  }

  bool IsLive(Value value) const { return values_[value] != 0; }
  uint8_t UsedWords(Value tuple) const { return values_[tuple] >> 1; }
  bool NeedsConstruct(BlockId opener) const { return constructs_[opener] != 0; }
  bool NeedsArray(size_t array) const { return arrays_[array] != 0; }

 private:
  void Need(Value value) {
    if (values_[value] != 0) return;
    values_[value] = 1;
    if (function_[value].block != kNoBlock) work_.push_back(value);
  }

  // A construct needs those around it. A loop needs all the ways out of it.
  void NeedConstruct(BlockId opener) {
    for (; opener != kNoBlock && constructs_[opener] == 0;
         opener = function_.blocks[opener].parent) {
      constructs_[opener] = 1;
      const Block& block = function_.blocks[opener];
      Need(block.condition);
      if (block.jump != Jump::kLoop) continue;
      for (const BlockId from : function_.blocks[block.merge].predecessors) {
        NeedConstruct(function_.blocks[from].parent);
      }
    }
  }

  void Visit(Value value) {
    const Instruction& instruction = function_[value];
    const Block& block = function_.blocks[instruction.block];
    NeedConstruct(block.parent);
    for (const Value operand : function_.operands(value)) Need(operand);
    if (instruction.op == Op::kPhi) {
      NeedConstruct(block.opener);
    } else if (instruction.op == Op::kExtract) {
      values_[function_.operand(value, 0)] |= 2 << instruction.component;
    } else if (instruction.op == Op::kLoadPrivate && arrays_[instruction.resource] == 0) {
      arrays_[instruction.resource] = 1;
      for (const Value store : array_stores_[instruction.resource]) Need(store);
    }
  }

  const Function& function_;
  std::vector<uint8_t> values_;  // Bit 0: live. From bit 1: the live words of a tuple.
  std::vector<uint8_t> constructs_;
  std::vector<std::vector<Value>> array_stores_;
  std::vector<uint8_t> arrays_;
  std::vector<Value> work_;
};

class LiveCopier : public Rewriter {
 public:
  LiveCopier(const Function& source, Builder& builder, const Liveness& liveness)
      : Rewriter(source, builder), liveness_(liveness) {}

 private:
  bool Keeps(Value value) const override { return liveness_.IsLive(value); }

  bool Replace(const Block& opener) override {
    return !liveness_.NeedsConstruct(source_.blocks[opener.merge].opener);
  }

  // The unused words that can be left off the front of a tuple.
  uint32_t Skipped(Value tuple) const {
    return source_[tuple].op == Op::kLoadBuffer ? std::countr_zero(liveness_.UsedWords(tuple)) : 0;
  }

  Value Copy(Value value) override {
    Instruction instruction = source_[value];
    if (instruction.op == Op::kExtract) {
      instruction.component -= Skipped(source_.operand(value, 0));
    } else if (instruction.op == Op::kLoadBuffer || instruction.op == Op::kLoadAttribute) {
      const uint32_t skipped = Skipped(value);
      instruction.words = std::bit_width(liveness_.UsedWords(value)) - skipped;
      instruction.literal += 4 * skipped;
      if (skipped != 0)
        instruction.alignment = 1 << std::countr_zero(instruction.alignment | 4 * skipped);
    }
    return Emit(value, instruction);
  }

  const Liveness& liveness_;
};

}  // namespace

void RemoveDeadCode(Function& function) {
  const Liveness liveness(function);
  Function live = EmptyCopy(function);
  Builder builder(live);
  LiveCopier(function, builder, liveness).Run();
  for (size_t i = 0; i < live.arrays.size(); ++i) {
    if (!liveness.NeedsArray(i)) live.arrays[i] = 0;
  }
  function = std::move(live);
}

}  // namespace wavediff::backend::ir
