// Walks SPIR-V's structured control flow, inlining calls.
//
// The IR can only leave a loop. A lane that continues, breaks from a switch or returns instead sets
// a flag, and the code that it must skip goes under a test of that flag.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "backend/ir/lowering.h"
#include "base/errors.h"

namespace wavediff::backend::ir {
namespace {

using Spv = spv::Op;

// Each early return in a row puts the rest of its function one level deeper.
constexpr uint32_t kMaxDepth = 1000;

enum Skip : uint8_t { kToFunctionEnd, kToContinueTarget, kToSwitchEnd, kSkipKinds };

// How lanes come out of a stretch of code.
struct Outcome {
  bool falls = true;    // Some may go on with what follows.
  bool breaks = false;  // All leave the innermost loop: the arm must end here, in a kBreak.
  uint8_t skips = 0;    // A bit for each Skip whose flag some may have set.
};

struct LoopState {
  Id merge = 0;
  Id continue_target = 0;
  std::vector<Slot> slots;  // All that may differ at the exit. Those with header phis are first.
  std::vector<Value> at_breaks;  // The values of `slots` at each break in turn.
  uint32_t breaks = 0;
  bool returns = false;
};

// One inlined call.
struct Frame {
  const shader::Function* function = nullptr;
  Slot result = 0;
  std::array<Slot, kSkipKinds> flags = {};
  LoopState* loop = nullptr;
  Id switch_merge = 0;
};

class ControlLowering {
 public:
  explicit ControlLowering(Lowering& lowering)
      : l_(lowering), b_(lowering.b), variables_(lowering.variables) {}

  Words Inline(const shader::Function& function) {
    const Slot first = variables_.count();
    const Words zeros = l_.Zeros(function.return_type);
    const Frame caller = std::exchange(frame_, {&function, l_.DeclareSlots(zeros)});
    frame_.flags[kToFunctionEnd] = variables_.Declare(b_.Bool(false));
    Region(function.blocks[0].label, 0);
    const std::span<Value> result = l_.Allocate(zeros.size());
    for (uint32_t i = 0; i < result.size(); ++i) result[i] = variables_.Get(frame_.result + i);
    variables_.Forget(first);
    frame_ = caller;
    return result;
  }

 private:
  const shader::Block& BlockAt(Id label) const {
    return frame_.function->blocks[l_.module.block_index(label)];
  }

  void Call(const Spirv& call) {
    const shader::Function& callee = l_.module.function(call.operands[0]);
    for (size_t i = 0; i < callee.parameters.size(); ++i) {
      const Id argument = call.operands[i + 1];
      if (l_.module.type_of(argument).kind >= shader::TypeKind::kPointer) {
        l_.SetPointer(callee.parameters[i].result, l_.pointer(argument));
      } else {
        l_.Alias(callee.parameters[i].result, l_.Get(argument));
      }
    }
    const uint32_t path = std::exchange(l_.call_path, isa::EnterCall(l_.Site(call)));
    l_.Alias(call.result, Inline(callee));
    l_.call_path = path;
  }

  void Statement(const Spirv& instruction) {
    const shader::Decorations& decorations = l_.module.decorations(instruction.result);
    b_.set_line(instruction.line);
    b_.set_precise(decorations.no_contraction);
    if (instruction.op == Spv::OpFunctionCall) {
      Call(instruction);
    } else if (instruction.op == Spv::OpPhi) {
      const Slot first = l_.pointer(instruction.result).base;
      l_.DefineEach(instruction, [&](uint32_t i) { return variables_.Get(first + i); });
    } else if (instruction.op == Spv::OpExtInst) {
      LowerGlslFunction(l_, instruction);
    } else if (!LowerMemory(l_, instruction) && !LowerArithmetic(l_, instruction) &&
               !LowerTexture(l_, instruction) && !LowerWaveOperation(l_, instruction)) {
      throw base::Unsupported(
          fmt::format("the SPIR-V opcode {}", static_cast<uint32_t>(instruction.op)),
          instruction.line);
    }
    if (decorations.non_uniform &&
        l_.module.type(instruction.type).kind < shader::TypeKind::kPointer) {
      for (const Value word : l_.Get(instruction.result)) l_.MarkNonUniform(word);
    }
  }

  // glslang makes phis only where the arms of && and || join. They become variables.
  void DeclarePhis(Id label) {
    for (const Spirv& phi : BlockAt(label).instructions) {
      if (phi.op != Spv::OpPhi) break;
      l_.SetPointer(phi.result, {.base = l_.DeclareSlots(l_.Zeros(phi.type))});
    }
  }

  void AssignPhis(Id from, Id to) {
    for (const Spirv& phi : BlockAt(to).instructions) {
      if (phi.op != Spv::OpPhi) break;
      for (size_t i = 0; i < phi.operands.size(); i += 2) {
        if (phi.operands[i + 1] != from) continue;
        Slot slot = l_.pointer(phi.result).base;
        for (const Value word : l_.Get(phi.operands[i])) variables_.Set(slot++, word);
      }
    }
  }

  Outcome SkipTo(Skip skip) {
    variables_.Set(frame_.flags[skip], b_.Bool(true));
    if (skip != kToFunctionEnd || frame_.loop == nullptr) {
      return {.falls = false, .skips = static_cast<uint8_t>(1 << skip)};
    }
    frame_.loop->returns = true;
    return {.falls = false, .breaks = true};
  }

  Value NoneSkipped(uint8_t skips) {
    Value skipped = kNoValue;
    for (int skip = 0; skip < kSkipKinds; ++skip) {
      if ((skips >> skip & 1) == 0) continue;
      const Value flag = variables_.Get(frame_.flags[skip]);
      skipped = skipped == kNoValue ? flag : b_(Op::kBoolOr, skipped, flag);
    }
    return b_(Op::kBoolNot, skipped);
  }

  void RecordBreak() {
    LoopState& loop = *frame_.loop;
    ++loop.breaks;
    for (const Slot slot : loop.slots) loop.at_breaks.push_back(variables_.Get(slot));
  }

  // `lower_else` is told the outcome of the then-arm.
  template <typename Then, typename Else>
  Outcome Branch(Value condition, Then lower_then, Else lower_else) {
    if (++depth_ > kMaxDepth) {
      throw base::Unsupported(fmt::format("more than {} early exits in a row", kMaxDepth));
    }
    const size_t mark = variables_.Mark();
    b_.If(condition);
    const Outcome first = lower_then();
    if (first.breaks) RecordBreak();
    const auto then_changes = variables_.Rewind(mark);
    b_.Else(first.breaks);
    const Outcome second = lower_else(first);
    // If both arms break, the second leaves that to the caller, which keeps the join reachable.
    const bool second_breaks = second.breaks && !first.breaks;
    if (second_breaks) RecordBreak();
    b_.EndIf(second_breaks);
    if (!first.breaks) {
      const auto else_changes = variables_.Rewind(mark);
      if (second_breaks) {
        variables_.Apply(then_changes);
      } else {
        variables_.Join(b_, then_changes, else_changes);
      }
    }
    --depth_;
    return {first.falls || second.falls, first.breaks && second.breaks,
            static_cast<uint8_t>(first.skips | second.skips)};
  }

  template <typename Then>
  Outcome When(Value condition, Then lower_then) {
    return Branch(condition, lower_then, [](Outcome) { return Outcome{}; });
  }

  void BreakIf(Value condition) {
    When(condition, [] { return Outcome{.falls = false, .breaks = true}; });
  }

  // From `label` up to the block `stop`, or to wherever lanes jump.
  Outcome Region(Id label, Id stop) {
    while (label != stop) {
      if (label == frame_.switch_merge) return SkipTo(kToSwitchEnd);
      if (frame_.loop != nullptr) {
        if (label == frame_.loop->merge) return {.falls = false, .breaks = true};
        if (label == frame_.loop->continue_target) return SkipTo(kToContinueTarget);
      }
      const shader::Block& block = BlockAt(label);
      const Outcome outcome = block.continue_target != 0 ? Loop(block, label)  //
                                                         : Step(block, stop, label);
      if (!outcome.falls || (outcome.skips != 0 && label == stop)) return outcome;
      if (outcome.skips == 0) continue;
      return Branch(
          NoneSkipped(outcome.skips), [&] { return Region(label, stop); },
          [&](Outcome) { return Outcome{.falls = false, .skips = outcome.skips}; });
    }
    return {};
  }

  // One block and the selection that it heads, if any. Sets where the lanes that fall go next.
  Outcome Step(const shader::Block& block, Id stop, Id& next) {
    for (const Spirv& instruction : block.instructions.first(block.instructions.size() - 1)) {
      Statement(instruction);
    }
    const Spirv& last = block.instructions.back();
    b_.set_line(last.line);
    next = stop;
    switch (last.op) {
      case Spv::OpBranch:
        next = last.operands[0];
        AssignPhis(block.label, next);
        return {};
      case Spv::OpBranchConditional:
        if (block.merge != 0 && block.continue_target == 0) return Selection(block, stop, next);
        return Jump(last, stop, next);
      case Spv::OpSwitch: next = block.merge; return Switch(block);
      case Spv::OpReturnValue: {
        Slot slot = frame_.result;
        for (const Value word : l_.Get(last.operands[0])) variables_.Set(slot++, word);
        return SkipTo(kToFunctionEnd);
      }
      case Spv::OpReturn: return SkipTo(kToFunctionEnd);
      case Spv::OpKill:
      case Spv::OpTerminateInvocation: b_(Op::kDiscard, b_.Bool(true)); return {};
      case Spv::OpUnreachable: return {};
      default: ThrowUnsupported(last, "this kind of jump");
    }
  }

  // A branch that heads no selection, so at least one of its ways leaves a construct.
  Outcome Jump(const Spirv& branch, Id stop, Id& next) {
    const Value condition = l_.Scalar(branch.operands[0]);
    const Id merge = frame_.loop != nullptr ? frame_.loop->merge : 0;
    const bool leaves_if_true = branch.operands[1] == merge;
    if (!leaves_if_true && branch.operands[2] != merge) {
      return Branch(
          condition, [&] { return Region(branch.operands[1], stop); },
          [&](Outcome) { return Region(branch.operands[2], stop); });
    }
    BreakIf(leaves_if_true ? condition : b_(Op::kBoolNot, condition));
    next = branch.operands[leaves_if_true ? 2 : 1];
    return {};
  }

  Outcome Selection(const shader::Block& header, Id stop, Id& next) {
    const std::span<const uint32_t> operands = header.instructions.back().operands;
    next = header.merge;
    DeclarePhis(header.merge);
    const auto arm = [&](Id label) {
      AssignPhis(header.label, label);
      return Region(label, next);
    };
    return Branch(
        l_.Scalar(operands[0]), [&] { return arm(operands[1]); },
        [&](Outcome first) {
          // If the then-arm always skips, the rest of the region can be the else-arm, with no flag.
          if (!first.falls && !first.breaks) next = stop;
          return arm(operands[2]);
        });
  }

  // A row of ifs. A lane enters one if it matches, or if it ran off the end of the one before.
  Outcome Switch(const shader::Block& header) {
    const std::span<const uint32_t> operands = header.instructions.back().operands;
    const uint32_t bits = l_.module.type_of(operands[0]).bits;
    if (bits == 64) ThrowUnsupported(header.instructions.back(), "a switch on 64 bits");
    const Value selector = l_.Get(operands[0])[0];
    // glslang numbers the labels in source order, which is the order of falling through.
    std::vector<std::pair<Id, Value>> cases;
    Value any_match = b_.Bool(false);
    for (size_t i = 2; i < operands.size(); i += 2) {
      cases.emplace_back(operands[i + 1],
                         b_(Op::kIEq, selector, b_.Word(operands[i] & ~0U >> (32 - bits))));
      any_match = Either(any_match, cases.back().second);
    }
    cases.emplace_back(operands[1], b_(Op::kBoolNot, any_match));
    std::erase_if(cases, [&](const auto& each) { return each.first == header.merge; });
    std::ranges::sort(cases);

    const Frame outer = frame_;
    frame_.switch_merge = header.merge;
    const Slot fell = variables_.Declare(b_.Bool(false));
    uint8_t skips = 0;
    for (size_t i = 0; i < cases.size();) {
      const Id label = cases[i].first;
      Value enters = variables_.Get(fell);
      for (; i < cases.size() && cases[i].first == label; ++i) {
        enters = Either(enters, cases[i].second);
      }
      variables_.Set(fell, b_.Bool(false));
      const Id next = i < cases.size() ? cases[i].first : header.merge;
      skips |= When(enters, [&] { return Case(label, next, fell); }).skips;
    }
    frame_ = outer;
    variables_.Forget(fell);
    return {.skips = static_cast<uint8_t>(skips & ~(1 << kToSwitchEnd))};
  }

  Outcome Case(Id label, Id next, Slot fell) {
    const Slot broke = frame_.flags[kToSwitchEnd] = variables_.Declare(b_.Bool(false));
    const Outcome outcome = Region(label, next);
    if (outcome.falls) {
      variables_.Set(fell, outcome.skips != 0 ? NoneSkipped(outcome.skips) : b_.Bool(true));
    }
    variables_.Forget(broke);
    return outcome;
  }

  Value Either(Value x, Value y) { return x == b_.Bool(false) ? y : b_(Op::kBoolOr, x, y); }

  // Adds the variables that `blocks` may write. In a callee, only globals matter: its parameters
  // are accounted for at the call.
  void FindWrites(std::span<const shader::Block> blocks, bool in_callee, std::vector<Id>& written,
                  std::vector<Id>& callees) const {
    for (const shader::Block& block : blocks) {
      for (const Spirv& instruction : block.instructions) {
        std::span<const Id> targets;
        if (instruction.op == Spv::OpStore) targets = instruction.operands.first(1);
        if (instruction.op == Spv::OpExtInst) targets = instruction.operands.last(1);
        if (instruction.op == Spv::OpFunctionCall) {
          targets = instruction.operands.subspan(1);
          if (std::ranges::find(callees, instruction.operands[0]) == callees.end()) {
            callees.push_back(instruction.operands[0]);
          }
        }
        for (const Id target : targets) {
          const shader::Type& type = l_.module.type_of(target);
          if (type.kind != shader::TypeKind::kPointer) continue;
          if (in_callee && type.storage == spv::StorageClass::Function) continue;
          const Id root = RootOf(l_.module, target);
          if (!in_callee || l_.module.definition(root).op == Spv::OpVariable) {
            written.push_back(root);
          }
        }
      }
    }
  }

  std::vector<Slot> SlotsWrittenIn(const shader::Block& header) const {
    std::vector<Id> written;
    std::vector<Id> callees;
    FindWrites({&header, &BlockAt(header.merge)}, false, written, callees);
    for (size_t i = 0; i < callees.size(); ++i) {
      FindWrites(l_.module.function(callees[i]).blocks, true, written, callees);
    }
    std::ranges::sort(written);
    written.erase(std::ranges::unique(written).begin(), written.end());
    std::vector<Slot> slots;
    for (const Id variable : written) {
      const Pointer pointer = l_.pointer(variable);
      if (pointer.space != Space::kSlots) continue;
      const uint32_t words = l_.module.type(l_.pointer(pointer.variable).type).words;
      for (uint32_t i = 0; i < words; ++i) slots.push_back(pointer.base + i);
    }
    std::ranges::sort(slots);
    slots.erase(std::ranges::unique(slots).begin(), slots.end());
    return slots;
  }

  void LoopBody(const shader::Block& header) {
    const Slot continued = frame_.flags[kToContinueTarget] = variables_.Declare(b_.Bool(false));
    Id body = 0;
    Outcome outcome = Step(header, header.continue_target, body);
    if (outcome.falls) outcome = Region(body, header.continue_target);
    if (!outcome.breaks) {
      frame_.loop->continue_target = 0;
      outcome = Region(header.continue_target, header.label);
    }
    if (outcome.breaks || frame_.loop->breaks == 0) BreakIf(b_.Bool(outcome.breaks));
    variables_.Forget(continued);
  }

  Outcome Loop(const shader::Block& header, Id& next) {
    LoopState loop{.merge = header.merge,
                   .continue_target = header.continue_target,
                   .slots = SlotsWrittenIn(header)};
    const size_t mark = variables_.Mark();
    b_.Loop();
    const BlockId first_block = b_.block();
    for (const Slot slot : loop.slots) {
      variables_.Set(slot, b_.Phi({variables_.Get(slot), kNoValue}));
    }
    for (Slot slot = frame_.result; slot <= frame_.flags[kToFunctionEnd]; ++slot) {
      loop.slots.push_back(slot);
    }
    const Frame outer = frame_;
    frame_.loop = &loop;
    frame_.switch_merge = 0;
    LoopBody(header);
    frame_ = outer;
    b_.EndLoop();
    CloseLoop(loop, first_block, mark);
    next = header.merge;
    if (!loop.returns) return {};
    if (frame_.loop == nullptr) return {.skips = 1 << kToFunctionEnd};
    return When(variables_.Get(frame_.flags[kToFunctionEnd]),
                [&] { return SkipTo(kToFunctionEnd); });
  }

  // Completes the header's phis, and gives the slots their values at the exit.
  void CloseLoop(const LoopState& loop, BlockId header, size_t mark) {
    Function& function = b_.function();
    const std::vector<Value>& phis = function.blocks[header].phis;
    for (size_t i = 0; i < phis.size(); ++i) {
      function.operands(phis[i])[1] = variables_.Get(loop.slots[i]);
    }
    variables_.Rewind(mark);
    std::vector<Value> operands(loop.breaks);
    for (size_t i = 0; i < loop.slots.size(); ++i) {
      for (size_t k = 0; k < loop.breaks; ++k) {
        const Value value = loop.at_breaks[k * loop.slots.size() + i];
        const bool unchanged = function[value].op == Op::kPhi && function[value].block == header &&
                               function.operand(value, 1) == value;
        operands[k] = unchanged ? function.operand(value, 0) : value;
      }
      variables_.Set(loop.slots[i], b_.ExitPhi(operands));
    }
  }

  Lowering& l_;
  Builder& b_;
  Variables& variables_;
  Frame frame_;
  uint32_t depth_ = 0;
};

}  // namespace

void LowerEntryPoint(Lowering& l) { ControlLowering(l).Inline(l.module.entry()); }

}  // namespace wavediff::backend::ir
