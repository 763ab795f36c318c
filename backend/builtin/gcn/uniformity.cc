// Every value starts as scalar, and is raised until nothing changes.
#include "backend/builtin/gcn/uniformity.h"

#include <algorithm>

#include "backend/builtin/gcn/alu_opcodes.h"

namespace wavediff::backend::gcn {
namespace {

using ir::BlockId;
using ir::Op;
using ir::Value;

class Analysis {
 public:
  Analysis(const ir::Function& function, isa::Target target, Faults faults)
      : function_(function),
        target_(target),
        faults_(faults),
        first_use_(function.bound()),
        has_break_(function.blocks.size()) {
    result_.values.resize(function.bound());
    result_.divergent_constructs.resize(function.blocks.size());
    uses_.reserve(function.operand_pool.size() + function.blocks.size() + 1);
    uses_.emplace_back();
  }

  // Uses are recorded as they are met, so only a loop's back edge makes anything be visited again.
  Uniformity Run() {
    for (const ir::Block& block : function_.blocks) {
      if (block.jump == ir::Jump::kBreak) NoteBreak(block);
    }
    for (BlockId id = 0; id < function_.blocks.size(); ++id) {
      const ir::Block& block = function_.blocks[id];
      for (const Value phi : block.phis) Meet(phi);
      for (const Value value : block.code) Meet(value);
      if (block.jump != ir::Jump::kIf) continue;
      AddUse(block.condition, function_.bound() + id);
      VisitIf(id);
    }
    while (!work_.empty()) {
      const uint32_t user = work_.back();
      work_.pop_back();
      if (user < function_.bound()) {
        Visit(user);
      } else {
        VisitIf(user - function_.bound());
      }
    }
    return std::move(result_);
  }

 private:
  struct Use {
    uint32_t user = 0;  // A value, or the function's bound plus the block of an if.
    uint32_t next = 0;
  };

  void NoteBreak(const ir::Block& block) {
    BlockId opener = block.parent;
    while (function_.blocks[opener].jump == ir::Jump::kIf && !has_break_[opener]) {
      has_break_[opener] = true;
      opener = function_.blocks[opener].parent;
    }
  }

  void AddUse(Value value, uint32_t user) {
    uses_.push_back({user, first_use_[value]});
    first_use_[value] = static_cast<uint32_t>(uses_.size() - 1);
  }

  void Meet(Value value) {
    Visit(value);
    if (result_.IsDivergent(value)) return;
    for (const Value operand : function_.operands(value)) AddUse(operand, value);
  }

  void Visit(Value value) { Raise(value, SpreadOf(value)); }

  void Raise(Value value, Spread spread) {
    if (spread <= result_.values[value]) return;
    result_.values[value] = spread;
    for (uint32_t use = first_use_[value]; use != 0; use = uses_[use].next) {
      work_.push_back(uses_[use].user);
    }
  }

  void VisitIf(BlockId id) {
    const ir::Block& block = function_.blocks[id];
    if (!result_.IsDivergent(block.condition)) return;
    MarkDivergent(id, faults_.Has(Fault::kJoinPhiUniform));
    if (!has_break_[id]) return;
    const BlockId loop_opener = function_.blocks[block.loop].predecessors[0];
    MarkDivergent(loop_opener, faults_.Has(Fault::kLoopExitUniform));
  }

  // Lanes reach the merge block by different edges, or in different iterations.
  void MarkDivergent(BlockId opener, bool overlook_words) {
    if (result_.divergent_constructs[opener]) return;
    result_.divergent_constructs[opener] = true;
    for (const Value phi : function_.blocks[function_.blocks[opener].merge].phis) {
      if (!overlook_words || function_[phi].type == ir::Type::kBool) Raise(phi, Spread::kDivergent);
    }
  }

  Spread WidestOperand(Value value) const {
    Spread widest = Spread::kScalar;
    for (const Value operand : function_.operands(value)) {
      widest = std::max(widest, result_.values[operand]);
    }
    return widest;
  }

  bool HasScalarForm(Value value) const {
    switch (const Op op = function_[value].op) {
      case Op::kSelect:
      case Op::kFNeg:
      case Op::kFAbs: return true;
      case Op::kUBitField:
      case Op::kSBitField:  // The scalar unit wants the offset and the width in one operand.
        return function_.constant(function_.operand(value, 1)) &&
               function_.constant(function_.operand(value, 2));
      default: return ScalarOpcode(*target_.chip, op).has_value();
    }
  }

  bool HasOneDescriptor(Value value) const {
    return !function_[value].non_uniform || !result_.IsDivergent(function_.operand(value, 0));
  }

  bool IsScalarLoad(Value value) const {
    const ir::Resource& buffer = function_.resources[function_[value].resource];
    // The scalar cache does not see vector stores.
    const bool may_change =
        (buffer.written && !faults_.Has(Fault::kScalarLoadAfterStore)) || buffer.coherent;
    const bool one_offset = !result_.IsDivergent(function_.operand(value, 1)) ||
                            (!buffer.storage && faults_.Has(Fault::kDivergentLoadAsUniform));
    return !may_change && one_offset && HasOneDescriptor(value) && function_[value].bits == 32 &&
           !buffer.addressed;
  }

  Spread SpreadOf(Value value) const {
    const ir::Instruction& instruction = function_[value];
    if (ir::IsAlu(instruction.op)) {
      const Spread widest = WidestOperand(value);
      return widest == Spread::kScalar && !HasScalarForm(value) ? Spread::kUniform : widest;
    }
    const auto scalar_if = [](bool is) { return is ? Spread::kScalar : Spread::kDivergent; };
    switch (instruction.op) {
      case Op::kSized:
      case Op::kSizedTest: return std::max(WidestOperand(value), Spread::kUniform);
      case Op::kPhi:
      case Op::kExtract: return WidestOperand(value);
      case Op::kLaunch:
        return scalar_if(!ir::IsPerLane(static_cast<ir::Launch>(instruction.literal)));
      case Op::kLoadBuffer: return scalar_if(IsScalarLoad(value));
      case Op::kBufferSize: return scalar_if(HasOneDescriptor(value));
      case Op::kReduce:
        return scalar_if(instruction.literal >= static_cast<uint32_t>(target_.wave_size));
      case Op::kBallot:
      case Op::kVoteAny:
      case Op::kReadFirstLane:
      case Op::kReadLane: return Spread::kScalar;
      default: return Spread::kDivergent;
    }
  }

  const ir::Function& function_;
  isa::Target target_;
  Faults faults_;
  Uniformity result_;
  std::vector<uint32_t> first_use_;
  std::vector<Use> uses_;
  std::vector<bool> has_break_;  // By the block of an if: it holds a break from the loop around it.
  std::vector<uint32_t> work_;
};

}  // namespace

Uniformity AnalyzeUniformity(const ir::Function& function, isa::Target target, Faults faults) {
  return Analysis(function, target, faults).Run();
}

}  // namespace wavediff::backend::gcn
