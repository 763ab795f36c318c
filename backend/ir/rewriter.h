// Copies a function through a Builder, in program order. Passes that change control flow derive
// from it, so that only one piece of code has to keep the rules of ir.h.
#pragma once

#include <vector>

#include "backend/ir/builder.h"

namespace wavediff::backend::ir {

// The signature and the resources, with room for the code but none of it.
Function EmptyCopy(const Function& source);

class Rewriter {
 public:
  Rewriter(const Function& source, Builder& builder);
  Rewriter(const Rewriter&) = delete;
  Rewriter& operator=(const Rewriter&) = delete;
  virtual ~Rewriter() = default;

  // An `if` whose condition has become a constant gives way to the arm that it takes, and a phi
  // with only one value to that value.
  void Run() { CopyRegion(0); }

 protected:
  // Returns the new value for an instruction that is not a phi.
  virtual Value Copy(Value value) { return Emit(value, source_[value]); }
  // Whether to copy a phi or an instruction at all.
  virtual bool Keeps(Value /*value*/) const { return true; }
  // May stand in for the `if` or loop that `opener` opens, and then maps the phis after it.
  virtual bool Replace(const Block& /*opener*/) { return false; }
  virtual void EnterLoop() {}

  // Emits `instruction` with the operands of `value`.
  Value Emit(Value value, const Instruction& instruction);
  Value Mapped(Value value) { return map_[value] != kNoValue ? map_[value] : MapConstant(value); }
  void CopyCode(const Block& block);

  const Function& source_;
  Builder& b_;
  std::vector<Value> map_;

 private:
  Value MapConstant(Value value);
  // These two return whether every lane breaks, in which case the caller must end the arm.
  bool CopyRegion(BlockId first);
  bool CopyIf(const Block& opener);
  void CopyLoop(const Block& opener);
  void MapJoinToArm(const Block& join, int arm);

  std::vector<Value> operands_;
  BlockId pending_break_ = kNoBlock;
  std::vector<BlockId> breaks_;  // The source blocks behind the breaks of the open loops.
};

}  // namespace wavediff::backend::ir
