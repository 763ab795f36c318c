#include "backend/ir/builder.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace wavediff::backend::ir {
namespace {

// The slot that holds `bits`, or the empty one where it belongs.
Value& FindWord(std::vector<Value>& table, const Function& function, uint32_t bits) {
  size_t slot = (bits * uint64_t{0x9e3779b97f4a7c15}) >> 40;
  for (;; ++slot) {
    Value& entry = table[slot & (table.size() - 1)];
    if (entry == kNoValue || function[entry].literal == bits) return entry;
  }
}

Type ResultType(const Function& function, Op op, std::span<const Value> operands) {
  switch (Info(op).result) {
    case '-': return Type::kVoid;
    case 'b': return Type::kBool;
    case 't': return Type::kTuple;
    case '=': return function[op == Op::kSelect ? operands[1] : operands[0]].type;
    default: return Type::kWord;
  }
}

}  // namespace

Builder::Builder(Function& function) : function_(function), words_(256) { StartBlock(); }

Value Builder::Word(uint32_t bits) {
  Value& entry = FindWord(words_, function_, bits);
  if (entry != kNoValue) return entry;
  const Value value = Append({.op = Op::kConstant, .type = Type::kWord, .literal = bits}, {});
  entry = value;
  if (++word_count_ * 2 > words_.size()) {
    for (const Value old : std::exchange(words_, std::vector<Value>(words_.size() * 4))) {
      if (old != kNoValue) FindWord(words_, function_, function_[old].literal) = old;
    }
  }
  return value;
}

Value Builder::Float(float value) { return Word(std::bit_cast<uint32_t>(value)); }

Value Builder::Bool(bool value) {
  if (bools_[value] == kNoValue) {
    bools_[value] = Append({.op = Op::kConstant, .type = Type::kBool, .literal = value}, {});
  }
  return bools_[value];
}

Value Builder::Append(Instruction instruction, std::span<const Value> operands) {
  instruction.first_operand = function_.operand_pool.size();
  instruction.operand_count = operands.size();
  for (const Value operand : operands) function_.operand_pool.push_back(operand);
  function_.instructions.push_back(instruction);
  return function_.bound() - 1;
}

Value Builder::Emit(Instruction instruction, std::span<const Value> operands) {
  const bool is_input = instruction.op == Op::kLaunch || instruction.op == Op::kArgument;
  instruction.type = ResultType(function_, instruction.op, operands);
  instruction.block = is_input ? 0 : block();
  instruction.line = line_;
  instruction.precise =
      precise_ && (Info(instruction.op).result == 'f' || instruction.op == Op::kSized);
  const Value value = Append(instruction, operands);
  std::vector<Value>& code = function_.blocks[instruction.block].code;
  if (code.empty()) code.reserve(16);
  code.push_back(value);
  return value;
}

Value Builder::Extract(Value tuple, uint32_t word) {
  return Emit({.op = Op::kExtract, .component = static_cast<uint8_t>(word)}, {tuple});
}

Value Builder::Input(Launch launch, uint32_t word) {
  return Emit({.op = Op::kLaunch,
               .component = static_cast<uint8_t>(word),
               .literal = static_cast<uint32_t>(launch)},
              {});
}

Value Builder::Phi(BlockId block, std::span<const Value> operands) {
  const Value phi =
      Append({.op = Op::kPhi, .type = function_[operands[0]].type, .block = block, .line = line_},
             operands);
  function_.blocks[block].phis.push_back(phi);
  return phi;
}

Value Builder::ExitPhi(std::span<const Value> operands) {
  const BlockId home = function_[operands[0]].block;
  const bool outside = home == kNoBlock || home <= function_.blocks.back().opener;
  const bool same = std::ranges::all_of(operands, [&](Value each) { return each == operands[0]; });
  return outside && same ? operands[0] : Phi(block(), operands);
}

void Builder::StartBlock() {
  Block& started = function_.blocks.emplace_back();
  if (open_.empty()) return;
  started.parent = open_.back().opener;
  const Block& parent = function_.blocks[started.parent];
  started.loop = parent.jump == Jump::kLoop ? started.parent + 1 : parent.loop;
}

void Builder::EndBlock(Jump jump) {
  function_.blocks.back().jump = jump;
  function_.blocks.back().line = line_;
}

// Adds an edge to the current block.
void Builder::Link(BlockId from, int successor) {
  function_.blocks[from].successors[successor] = block();
  function_.blocks.back().predecessors.push_back(from);
}

void Builder::EndArm(Jump jump, bool breaks) {
  EndBlock(breaks ? Jump::kBreak : jump);
  auto target = open_.rbegin();
  while (breaks && function_.blocks[target->opener].jump != Jump::kLoop) ++target;
  target->arrivals.push_back(block());
}

void Builder::Close() {
  const Construct construct = std::move(open_.back());
  open_.pop_back();
  StartBlock();
  function_.blocks[construct.opener].merge = block();
  function_.blocks.back().opener = construct.opener;
  for (const BlockId from : construct.arrivals) Link(from, 0);
}

void Builder::If(Value condition) {
  EndBlock(Jump::kIf);
  function_.blocks.back().condition = condition;
  open_.push_back({.opener = block()});
  StartBlock();
  Link(open_.back().opener, 0);
}

void Builder::Else(bool breaks) {
  EndArm(Jump::kEndThen, breaks);
  StartBlock();
  Link(open_.back().opener, 1);
}

void Builder::EndIf(bool breaks) {
  EndArm(Jump::kEndElse, breaks);
  Close();
}

void Builder::Loop() {
  EndBlock(Jump::kLoop);
  open_.push_back({.opener = block()});
  StartBlock();
  Link(open_.back().opener, 0);
}

void Builder::EndLoop() {
  const BlockId header = open_.back().opener + 1;
  EndBlock(Jump::kRepeat);
  function_.blocks.back().successors[0] = header;
  function_.blocks[header].predecessors.push_back(block());
  Close();
}

std::vector<Value> Builder::Repeat(std::vector<Value> initial,
                                   const std::function<Value(std::span<Value>)>& step) {
  Loop();
  for (Value& value : initial) value = Phi({value, kNoValue});
  std::vector<Value> values = initial;
  If(step(values));
  Else(true);
  EndIf();
  EndLoop();
  for (size_t i = 0; i < values.size(); ++i) {
    function_.operands(initial[i])[1] = values[i];
    values[i] = ExitPhi(std::array{values[i]});
  }
  return values;
}

}  // namespace wavediff::backend::ir
