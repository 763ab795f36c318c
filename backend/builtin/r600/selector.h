// The state of instruction selection. Its methods are in select.cc (control flow and kills),
// select_alu.cc, select_memory.cc, select_texture.cc and select_interface.cc.
//
// Every IR value is selected where it stands. A user that can fold a value (a negation, a product,
// a comparison) looks through it to its operands, and RemoveDeadCode drops what is left unread.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "backend/builtin/r600/builder.h"
#include "backend/builtin/r600/function.h"
#include "backend/common/faults.h"
#include "backend/ir/ir.h"
#include "isa/chip.h"

namespace wavediff::backend::r600 {

// The opcodes that apply one test. kNop where the chip has none.
struct TestOpcodes {
  AluOp set_bool;
  AluOp set_float;
  AluOp predicate;
  AluOp kill;
  AluOp choose;  // Against zero.
  bool is_float = false;
};

struct Comparison {
  const TestOpcodes* test = nullptr;
  Operand left;
  Operand right;
};

class Selector {
 public:
  Selector(const ir::Function& source, const isa::Chip& chip, Faults faults);
  Function Run() &&;

 private:
  using Value = ir::Value;

  // An array of the IR, dealt out word by word among `stride * folds` arrays of registers.
  struct Array {
    uint32_t stride = 0;  // What every variable index is a multiple of; 0 if there is none.
    uint32_t folds = 1;   // How many columns a variable index chooses among: 1, 2 or 4.
    std::vector<Temp> columns;
  };
  // The words of one input register, or of one interpolated location.
  struct Input {
    isa::R600Input where;
    Words words;
  };

  // select.cc
  [[noreturn]] void Refuse(std::string_view feature) const;
  void StartInstruction(uint32_t line);
  void SelectBlocks(ir::BlockId first, ir::BlockId end);
  void SelectIf(const ir::Block& block);
  void SelectLoop(ir::BlockId opener);
  void CopyToPhis(ir::BlockId from);
  void Branch(const Comparison& comparison);
  void Select(Value value);
  void SelectKill(Value value);
  void DefineTuple(Value value, const Words& words);
  // The value as bits, with no modifier.
  Operand Word(Value value) const;
  Operand Word(Value user, size_t index) const { return Word(source_.operand(user, index)); }

  // select_alu.cc
  // The value for a float instruction, with negations and absolute values folded in.
  Operand Float(Value value) const;
  Operand Float(Value user, size_t index) const { return Float(source_.operand(user, index)); }
  Comparison Compare(Value condition, bool inverted = false) const;
  Comparison IsTrue(const Operand& flag) const;
  Operand SelectAlu(Value value);
  Operand SelectAdd(Value value);
  Operand SelectMultiply(Value value);
  Operand SelectSaturate(Value value);
  Operand SelectChoice(Value value);
  Operand SelectDot(Value value);
  Operand SelectShift(Value value, AluOp op);
  Operand SelectTrigonometry(Value value, AluOp op);
  Operand SelectFloatToInteger(Value value, AluOp op);
  Words SelectCube(Value value);
  std::optional<Operand> FoldIntoDefinition(Value user, hw::OutputModifier omod, bool clamp);

  // select_memory.cc
  uint32_t DescriptorNumber(uint16_t resource, uint32_t element);
  template <typename Load>
  Words ForEachElement(Value index, uint16_t resource, const Load& load);
  Words SelectBufferLoad(Value value);
  Words LoadFromBuffer(Value value, uint32_t buffer);
  Words FetchFromBuffer(uint32_t buffer, Operand vector, uint32_t byte_offset, uint8_t wanted);
  uint32_t KnownFactor(Value value, int depth = 0) const;
  Operand DivideExactly(Value value, uint32_t divisor);
  void LayOutArrays();
  Operand LoadElement(Temp column, uint32_t row, const Operand& index);
  void StoreElement(Temp column, uint32_t row, const Operand& index, const Operand& word);
  Operand SelectArrayAccess(Value value);
  Operand SelectFoldedAccess(Value value, const Operand& index);

  // select_texture.cc
  Words SelectTexture(Value value);
  Fetch DescribeTexture(Value value, bool has_lod) const;
  void SelectDerivatives(std::span<const Value> code);
  Operand SelectHelperQuery();

  // select_interface.cc
  void DeclareInputs();
  isa::R600Input InputOf(Value value) const;
  void DeliverInput(Input& input, GroupId group);
  void Interpolate(Input& input);
  Operand InterpolateAtOffset(Value value);
  const Words& InputWords(const isa::R600Input& where) const;
  Operand SelectInput(Value value);
  void SelectExport(Value value);
  void CompleteExports();

  const ir::Function& source_;
  const isa::Chip& chip_;
  Faults faults_;
  Function function_;
  Builder build_{function_};
  uint32_t line_ = 0;

  std::vector<uint32_t> uses_;
  std::vector<uint8_t> used_words_;
  std::vector<Operand> operands_;  // By value. That of a tuple is an index into `tuples_`.
  std::vector<Words> tuples_;
  std::vector<Input> inputs_;
  std::vector<Array> arrays_;
  std::vector<std::optional<uint32_t>> first_descriptors_;  // By resource.

  // A kill leaves a lane running. Where a loop may follow a discard, this flag lets the lane out.
  Temp discarded_ = kNoTemp;
  ir::BlockId first_discard_ = ir::kNoBlock;
};

// The chip cannot index descriptors, so a variable index loads from every element of the array and
// keeps the right result. `load` takes an element's number.
template <typename Load>
Words Selector::ForEachElement(Value index, uint16_t resource, const Load& load) {
  if (index == ir::kNoValue) return load(0);
  if (const std::optional<uint32_t> element = source_.constant(index)) return load(*element);
  Words result = load(0);
  for (uint32_t element = 1; element < source_.resources[resource].count; ++element) {
    const Words loaded = load(element);
    const Operand differs = build_.Alu(AluOp::kXorInt, {Word(index), Operand::Immediate(element)});
    for (int word = 0; word < kChannels; ++word) {
      if (loaded[word].kind == Operand::Kind::kNone) continue;
      result[word] = build_.Alu(AluOp::kCndeInt, {differs, loaded[word], result[word]});
    }
  }
  return result;
}

}  // namespace wavediff::backend::r600
