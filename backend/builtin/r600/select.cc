// Instruction selection: the walk over the IR, control flow and kills.
#include <algorithm>
#include <string>
#include <utility>

#include "backend/builtin/r600/passes.h"
#include "backend/builtin/r600/selector.h"
#include "base/errors.h"

namespace wavediff::backend::r600 {
namespace {

using ir::Op;

// Indexed descriptors multiply the code. This many instructions always fit the address fields.
constexpr size_t kMaxInstructions = 400'000;

// Names what an operation needs that no R600 chip has.
std::string_view FeatureOf(Op op) {
  if (op >= Op::kLaneIndex && op <= Op::kExclusiveScan) return "subgroup operations";
  if (op == Op::kAtomicBuffer) return "atomics";
  if (op == Op::kStoreBuffer || op == Op::kBufferSize) return "storage buffers";
  return ir::Info(op).name;
}

// The first block that discards, if some loop ends after it.
ir::BlockId FirstDiscardBeforeLoopEnd(const ir::Function& source) {
  ir::BlockId first = ir::kNoBlock;
  for (const ir::Instruction& instruction : source.instructions) {
    if (instruction.op == Op::kDiscard) first = std::min(first, instruction.block);
  }
  for (ir::BlockId block = first; block < source.blocks.size(); ++block) {
    if (source.blocks[block].jump == ir::Jump::kRepeat) return first;
  }
  return ir::kNoBlock;
}

// Whether the arm that starts with this block does nothing but feed the phis of the join.
bool IsEmptyArm(const ir::Block& block) {
  return block.code.empty() &&
         (block.jump == ir::Jump::kEndThen || block.jump == ir::Jump::kEndElse);
}

}  // namespace

Selector::Selector(const ir::Function& source, const isa::Chip& chip, Faults faults)
    : source_(source),
      chip_(chip),
      faults_(faults),
      uses_(ir::CountUses(source)),
      used_words_(ir::UsedWords(source)),
      operands_(source.bound()),
      first_descriptors_(source.resources.size()),
      first_discard_(FirstDiscardBeforeLoopEnd(source)) {
  function_.code.reserve(source.bound() + source.bound() / 2);
  function_.temps.reserve(source.bound() + source.bound() / 2);
}

Function Selector::Run() && {
  if (source_.stage == shader::Stage::kCompute) Refuse("compute shaders");
  const bool is_vertex = source_.stage == shader::Stage::kVertex;
  function_.stage = is_vertex ? isa::HardwareStage::kVertex : isa::HardwareStage::kPixel;
  DeclareInputs();
  LayOutArrays();
  if (first_discard_ != ir::kNoBlock) {
    discarded_ = build_.NewVariable();
    build_.AluTo(discarded_, AluOp::kMov, {Operand::Immediate(0)});
  }
  SelectBlocks(0, static_cast<ir::BlockId>(source_.blocks.size()));
  CompleteExports();
  return std::move(function_);
}

void Selector::Refuse(std::string_view feature) const {
  throw base::Unsupported(std::string(feature) + " on " + std::string(chip_.name), line_);
}

void Selector::StartInstruction(uint32_t line) {
  line_ = line;
  build_.set_line(line);
  if (function_.code.size() > kMaxInstructions) {
    Refuse("more than " + std::to_string(kMaxInstructions) + " instructions");
  }
}

Operand Selector::Word(Value value) const {
  const ir::Instruction& instruction = source_[value];
  if (instruction.op != Op::kConstant) return operands_[value];
  const bool is_true = instruction.type == ir::Type::kBool && instruction.literal != 0;
  return Operand::Immediate(is_true ? kTrue : instruction.literal);
}

void Selector::DefineTuple(Value value, const Words& words) {
  operands_[value].value = static_cast<uint32_t>(tuples_.size());
  tuples_.push_back(words);
}

void Selector::SelectBlocks(ir::BlockId first, ir::BlockId end) {
  for (ir::BlockId id = first; id < end;) {
    const ir::Block& block = source_.blocks[id];
    for (size_t i = 0; i < block.code.size(); ++i) {
      const Value value = block.code[i];
      StartInstruction(source_[value].line);
      if (ir::IsDerivative(source_[value].op)) {
        SelectDerivatives(std::span(block.code).subspan(i));
      } else {
        Select(value);
      }
    }
    StartInstruction(block.line);
    switch (block.jump) {
      case ir::Jump::kIf: SelectIf(block); break;
      case ir::Jump::kLoop: SelectLoop(id); break;
      case ir::Jump::kEndThen:
      case ir::Jump::kEndElse:
      case ir::Jump::kRepeat: CopyToPhis(id); break;
      case ir::Jump::kBreak:
        CopyToPhis(id);
        build_.Mark(Marker::kBreak);
        break;
      case ir::Jump::kEnd: break;
    }
    id = block.jump == ir::Jump::kIf || block.jump == ir::Jump::kLoop ? block.merge : id + 1;
  }
}

// The copies of an empty arm run before the branch, for all lanes, and the other arm overwrites
// them. That saves the ELSE.
void Selector::SelectIf(const ir::Block& block) {
  const auto [then_arm, else_arm] = block.successors;
  if (IsEmptyArm(source_.blocks[else_arm])) {
    CopyToPhis(else_arm);
    Branch(Compare(block.condition));
    SelectBlocks(then_arm, else_arm);
  } else if (IsEmptyArm(source_.blocks[then_arm])) {
    CopyToPhis(then_arm);
    Branch(Compare(block.condition, /*inverted=*/true));
    SelectBlocks(else_arm, block.merge);
  } else {
    Branch(Compare(block.condition));
    SelectBlocks(then_arm, else_arm);
    build_.Mark(Marker::kElse);
    SelectBlocks(else_arm, block.merge);
  }
  build_.Mark(Marker::kEndIf);
}

void Selector::SelectLoop(ir::BlockId opener) {
  const ir::Block& block = source_.blocks[opener];
  CopyToPhis(opener);
  build_.Mark(Marker::kLoop);
  if (first_discard_ < block.merge) {
    Branch(IsTrue(Operand::Of(discarded_)));
    build_.Mark(Marker::kBreak);
    build_.Mark(Marker::kEndIf);
  }
  SelectBlocks(block.successors[0], block.merge);
  build_.Mark(Marker::kEndLoop);
}

void Selector::CopyToPhis(ir::BlockId from) {
  const ir::Block& target = source_.blocks[source_.blocks[from].successors[0]];
  const size_t edge =
      std::ranges::lower_bound(target.predecessors, from) - target.predecessors.begin();
  for (const Value phi : target.phis) {
    if (!operands_[phi].IsTemp()) operands_[phi] = Operand::Of(build_.NewVariable());
    build_.Append({.form = Form::kCopy,
                   .op = AluOp::kMov,
                   .source_count = 1,
                   .results = {operands_[phi].value},
                   .sources = {Word(phi, edge)}});
  }
}

void Selector::Branch(const Comparison& comparison) {
  build_.AluTo(kNoTemp, comparison.test->predicate, {comparison.left, comparison.right});
  build_.Mark(Marker::kIf);
}

void Selector::SelectKill(Value value) {
  const Value condition = source_.operand(value, 0);
  if (source_[value].op == Op::kDiscard && discarded_ != kNoTemp) {
    build_.AluTo(discarded_, AluOp::kOrInt, {Operand::Of(discarded_), Word(condition)});
  }
  Comparison comparison = Compare(condition);
  if (comparison.test->kill == AluOp::kNop) comparison = IsTrue(Word(condition));
  build_.AluTo(kNoTemp, comparison.test->kill, {comparison.left, comparison.right});
  function_.setup.kills = true;
}

void Selector::Select(Value value) {
  const ir::Instruction& instruction = source_[value];
  Operand& result = operands_[value];
  switch (instruction.op) {
    case Op::kExtract: result = tuples_[Word(value, 0).value][instruction.component]; break;
    case Op::kCube: DefineTuple(value, SelectCube(value)); break;
    case Op::kLaunch:
    case Op::kInterpolate:
    case Op::kFlatInput: result = SelectInput(value); break;
    case Op::kLoadAttribute: DefineTuple(value, InputWords(InputOf(value))); break;
    case Op::kLoadBuffer: DefineTuple(value, SelectBufferLoad(value)); break;
    case Op::kLoadPrivate:
    case Op::kStorePrivate: result = SelectArrayAccess(value); break;
    case Op::kFence: break;  // Nothing here writes memory, so there is nothing to order.
    case Op::kDiscard:
    case Op::kDemote: SelectKill(value); break;
    case Op::kIsHelper: result = SelectHelperQuery(); break;
    case Op::kExport: SelectExport(value); break;
    default:
      if (ir::IsAlu(instruction.op)) {
        result = SelectAlu(value);
      } else if (ir::IsTexture(instruction.op)) {
        DefineTuple(value, SelectTexture(value));
      } else {
        Refuse(FeatureOf(instruction.op));
      }
  }
}

Function SelectInstructions(const ir::Function& source, const isa::Chip& chip, Faults faults) {
  return Selector(source, chip, faults).Run();
}

}  // namespace wavediff::backend::r600
