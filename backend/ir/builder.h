// Makes a function from first block to last, keeping the rules of ir.h for control flow.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <span>
#include <vector>

#include "backend/ir/ir.h"

namespace wavediff::backend::ir {

class Builder {
 public:
  // Appends to `function`, which must have no blocks yet. It is complete whenever no `if` or loop
  // is open.
  explicit Builder(Function& function);
  Builder(const Builder&) = delete;
  Builder& operator=(const Builder&) = delete;
  virtual ~Builder() = default;

  Function& function() { return function_; }
  BlockId block() const { return static_cast<BlockId>(function_.blocks.size() - 1); }
  // These two apply to all that is emitted from now on.
  void set_line(uint32_t line) { line_ = line; }
  void set_precise(bool precise) { precise_ = precise; }
  bool precise() const { return precise_; }

  Value Word(uint32_t bits);
  Value Float(float value);
  Value Bool(bool value);

  // Fills in the type, line, block and operands. kLaunch and kArgument go to the first block.
  // `operands` must not point into the function.
  virtual Value Emit(Instruction instruction, std::span<const Value> operands);
  Value Emit(const Instruction& instruction, std::initializer_list<Value> operands) {
    return Emit(instruction, std::span(operands.begin(), operands.size()));
  }
  // As in b(Op::kFAdd, x, y).
  template <typename... Values>
  Value operator()(Op op, Values... operands) {
    return Emit(Instruction{.op = op}, {operands...});
  }
  Value Extract(Value tuple, uint32_t word);
  Value Input(Launch launch, uint32_t word = 0);

  // If, Else and EndIf come in threes. With `breaks`, the arm that is ending leaves the loop.
  void If(Value condition);
  void Else(bool breaks = false);
  void EndIf(bool breaks = false);
  void Loop();
  void EndLoop();
  // A loop whose values start as `initial`. `step` changes them, and says whether that was all.
  // Returns their last values.
  std::vector<Value> Repeat(std::vector<Value> initial,
                            const std::function<Value(std::span<Value>)>& step);
  // A phi of `block`. A header's phi gets its second operand later, through Function::operands.
  Value Phi(BlockId block, std::span<const Value> operands);
  Value Phi(std::initializer_list<Value> operands) {
    return Phi(block(), std::span(operands.begin(), operands.size()));
  }
  // A phi for the exit that has just begun, unless it would only ever give a value from outside.
  Value ExitPhi(std::span<const Value> operands);

 protected:
  // A value that is in no block.
  Value Append(Instruction instruction, std::span<const Value> operands);

 private:
  struct Construct {
    BlockId opener = kNoBlock;
    std::vector<BlockId> arrivals;  // The blocks that go to its join or exit.
  };

  void EndBlock(Jump jump);
  void EndArm(Jump jump, bool breaks);
  void StartBlock();
  void Link(BlockId from, int successor);
  void Close();

  Function& function_;
  std::vector<Construct> open_;
  std::vector<Value> words_;  // An open-addressed table of the word constants.
  uint32_t word_count_ = 0;
  Value bools_[2] = {kNoValue, kNoValue};
  uint32_t line_ = 0;
  bool precise_ = false;
};

}  // namespace wavediff::backend::ir
