#include "shader/source/plain_form.h"

#include <spirv-tools/libspirv.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/errors.h"

namespace wavediff::shader {
namespace {

using spv::Op;
using Words = std::vector<uint32_t>;

constexpr size_t kHeaderWords = 5;
constexpr size_t kBoundWord = 3;

// Which words of a binary are ids. Only the grammar tells them from numbers.
std::vector<bool> IdWords(std::span<const uint32_t> words) {
  std::vector<bool> is_id(kHeaderWords);
  const auto mark = [](void* data, const spv_parsed_instruction_t* instruction) {
    auto& marks = *static_cast<std::vector<bool>*>(data);
    const size_t first = marks.size();
    marks.resize(first + instruction->num_words);
    for (const auto& operand : std::span(instruction->operands, instruction->num_operands))
      marks[first + operand.offset] = operand.type == SPV_OPERAND_TYPE_ID;
    return SPV_SUCCESS;
  };
  spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
  spvBinaryParse(context, &is_id, words.data(), words.size(), nullptr, mark, nullptr);
  spvContextDestroy(context);
  is_id.resize(words.size());
  return is_id;
}

class PlainWriter {
 public:
  explicit PlainWriter(const Module& module)
      : module_(module), is_id_(IdWords(module.words())), homes_(module.bound()) {}

  Words Write() {
    const std::span<const uint32_t> words = module_.words();
    for (const Function& function : module_.functions()) WriteFunction(function);
    size_t types = 0;
    size_t functions = kHeaderWords;
    for (; static_cast<Op>(words[functions] & 0xffff) != Op::OpFunction;
         functions += words[functions] >> 16) {
      const auto op = static_cast<Op>(words[functions] & 0xffff);
      if (types == 0 && op >= Op::OpTypeVoid && op <= Op::OpTypeForwardPointer) types = functions;
    }
    Words all(words.begin(), words.begin() + types);
    all[kBoundWord] = next_id_;
    all.insert(all.end(), decorations_.begin(), decorations_.end());
    all.insert(all.end(), words.begin() + types, words.begin() + functions);
    all.insert(all.end(), types_.begin(), types_.end());
    all.insert(all.end(), functions_.begin(), functions_.end());
    return all;
  }

 private:
  const Block& BlockAt(Id label) const { return function_->blocks[module_.block_index(label)]; }

  bool IsId(const uint32_t& operand) const { return is_id_[&operand - module_.words().data()]; }

  std::vector<Id> Successors(const Block& block) const {
    std::vector<Id> labels;
    for (const uint32_t& operand : block.instructions.back().operands) {
      if (IsId(operand) && module_.definition(operand).op == Op::OpLabel) labels.push_back(operand);
    }
    return labels;
  }

  // The case that is reached from this one without going through the switch again, if any is.
  Id FallsInto(const Block& header, Id from, const std::vector<Id>& cases) const {
    std::set<Id> seen = {from, header.label, header.merge};
    for (std::vector<Id> work = {from}; !work.empty();) {
      const Block& block = BlockAt(work.back());
      work.pop_back();
      for (const Id next : Successors(block)) {
        if (exits_.contains(next) || !seen.insert(next).second) continue;
        if (std::ranges::count(cases, next) != 0) return next;
        work.push_back(next);
      }
    }
    return 0;
  }

  // In the order of falling through, which their new ids then have too.
  std::vector<Id> OrderedCases(const Block& header) {
    std::vector<Id> cases;
    for (const Id label : Successors(header)) {
      if (!exits_.contains(label) && std::ranges::count(cases, label) == 0) cases.push_back(label);
    }
    std::map<Id, Id> next;
    std::set<Id> fallen_into;
    for (const Id label : cases) fallen_into.insert(next[label] = FallsInto(header, label, cases));
    std::vector<Id> ordered;
    for (const Id first : cases) {
      for (Id label = first; !fallen_into.contains(first) && label != 0; label = next[label]) {
        ordered.push_back(label);
        labels_[label] = next_id_++;
      }
    }
    return ordered;
  }

  // Lists the blocks from `label` on that come before any of `exits_`.
  void Order(Id label, uint32_t depth) {
    if (depth > kMaxPlainDepth) throw base::Unsupported("so deep a nest of branches");
    while (!exits_.contains(label) && ordered_.insert(label).second) {
      const Block& block = BlockAt(label);
      order_.push_back(&block);
      if (block.merge != 0) exits_.insert(block.merge);
      const bool has_tail = block.continue_target != 0 && block.continue_target != label;
      if (has_tail) exits_.insert(block.continue_target);
      const bool is_switch = block.instructions.back().op == Op::OpSwitch;
      std::vector<Id> targets = is_switch ? OrderedCases(block) : Successors(block);
      if (block.merge == 0) std::erase_if(targets, [&](Id each) { return exits_.contains(each); });
      if (block.merge == 0 && targets.size() == 1) {
        label = targets[0];
        continue;
      }
      if (is_switch) exits_.insert(targets.begin(), targets.end());
      for (const Id target : targets) {
        if (is_switch) exits_.erase(target);
        Order(target, depth + 1);
      }
      if (has_tail) exits_.erase(block.continue_target);
      if (has_tail) Order(block.continue_target, depth + 1);
      if (block.merge == 0) return;
      exits_.erase(label = block.merge);
    }
  }

  Id Label(Id id) const { return labels_.contains(id) ? labels_.at(id) : id; }

  Id NewVariable(Id type) {
    if (module_.type(type).kind >= TypeKind::kPointer)
      throw base::Unsupported("pointers, textures or samplers that are chosen at run time");
    Id& pointer = pointer_types_[type];
    constexpr auto kFunction = static_cast<uint32_t>(spv::StorageClass::Function);
    if (pointer == 0) Append(types_, Op::OpTypePointer, {pointer = next_id_++, kFunction, type});
    Append(variables_, Op::OpVariable, {pointer, next_id_, kFunction});
    return next_id_++;
  }

  // What no variable can hold is made anew in each block that needs it.
  bool IsRemade(const Instruction& value) const {
    return module_.type(value.type).kind >= TypeKind::kPointer || value.op == Op::OpUndef ||
           value.op == Op::OpAccessChain || value.op == Op::OpInBoundsAccessChain;
  }

  void FindCarriedValues(const Instruction& user, Id block) {
    for (size_t n = 0; n < user.operands.size(); ++n) {
      const Id id = user.operands[n];
      if (!IsId(user.operands[n]) || homes_[id] == 0) continue;
      const Id where = user.op == Op::OpPhi ? user.operands[n + 1] : block;
      if (homes_[id] == where) continue;
      const Instruction& value = module_.definition(id);
      if (IsRemade(value) && value.op != Op::OpPhi) {
        FindCarriedValues(value, where);
      } else if (!carriers_.contains(id)) {
        carriers_[id] = NewVariable(value.type);
      }
    }
  }

  Id Copy(Id id) {
    if (module_.decorations(id).non_uniform) {
      Append(decorations_, Op::OpDecorate,
             {next_id_, static_cast<uint32_t>(spv::Decoration::NonUniform)});
    }
    return next_id_++;
  }

  // The id by which the current block has a value.
  Id Fetch(Id id) {
    if (homes_[id] == 0 || homes_[id] == block_) return Label(id);
    if (const auto known = fetched_.find(id); known != fetched_.end()) return known->second;
    const Instruction& value = module_.definition(id);
    const Id copy = fetched_[id] = Copy(id);
    if (IsRemade(value)) {
      Emit(value, copy);
    } else {
      Append(code_, Op::OpLoad, {value.type, copy, carriers_.at(id)});
    }
    return copy;
  }

  Words WordsOf(const Instruction& instruction, Id result) {
    Words words;
    if (instruction.type != 0) words.push_back(instruction.type);
    if (result != 0) words.push_back(result);
    for (const uint32_t& operand : instruction.operands)
      words.push_back(IsId(operand) ? Fetch(operand) : operand);
    return words;
  }

  void Emit(const Instruction& instruction, Id result) {
    const Words words = WordsOf(instruction, result);
    if (instruction.op != Op::OpCopyMemory) return Append(code_, instruction.op, words);
    const Id value = next_id_++;
    Append(code_, Op::OpLoad, {module_.type_of(instruction.operands[1]).element, value, words[1]});
    Append(code_, Op::OpStore, {words[0], value});
  }

  void FeedPhis(const Block& block) {
    for (const Id label : Successors(block)) {
      for (const Instruction& phi : BlockAt(label).instructions) {
        if (phi.op != Op::OpPhi) break;
        for (size_t n = 0; n < phi.operands.size(); n += 2) {
          if (phi.operands[n + 1] == block.label)
            Append(code_, Op::OpStore, {phis_.at(phi.result), Fetch(phi.operands[n])});
        }
      }
    }
  }

  void WriteBlock(const Block& block) {
    block_ = block.label;
    fetched_.clear();
    if (&block != order_[0]) Append(code_, Op::OpLabel, {Label(block.label)});
    for (const Instruction& instruction : block.instructions) {
      if (std::exchange(line_, instruction.line) != line_) Append(code_, Op::OpLine, {0, line_, 0});
      if (&instruction == &block.instructions.back()) break;
      if (instruction.op == Op::OpPhi) {
        Append(code_, Op::OpLoad,
               {instruction.type, instruction.result, phis_[instruction.result]});
      } else {
        Emit(instruction, instruction.result);
      }
      if (const auto carrier = carriers_.find(instruction.result); carrier != carriers_.end())
        Append(code_, Op::OpStore, {carrier->second, instruction.result});
    }
    FeedPhis(block);
    const Words jump = WordsOf(block.instructions.back(), 0);
    if (block.continue_target != 0) {
      Append(code_, Op::OpLoopMerge, {Label(block.merge), Label(block.continue_target), 0});
    } else if (block.merge != 0) {
      Append(code_, Op::OpSelectionMerge, {Label(block.merge), 0});
    }
    Append(code_, block.instructions.back().op, jump);
  }

  void WriteFunction(const Function& function) {
    function_ = &function;
    order_.clear();
    variables_.clear();
    code_.clear();
    Order(function.blocks[0].label, 0);
    // What the first block makes is there wherever a lane goes from it.
    for (const Block& block : std::span(function.blocks).subspan(1)) {
      for (const Instruction& each : block.instructions) {
        if (each.result != 0) homes_[each.result] = block.label;
      }
    }
    for (const Block* block : order_) {
      for (const Instruction& each : block->instructions) {
        if (each.op == Op::OpPhi) phis_[each.result] = NewVariable(each.type);
        FindCarriedValues(each, block->label);
      }
    }
    for (const Block* block : order_) WriteBlock(*block);

    const Instruction& head = module_.definition(function.id);
    Append(functions_, head.op, WordsOf(head, head.result));
    for (const Instruction& parameter : function.parameters)
      Append(functions_, parameter.op, {parameter.type, parameter.result});
    Append(functions_, Op::OpLabel, {order_[0]->label});
    functions_.insert(functions_.end(), variables_.begin(), variables_.end());
    functions_.insert(functions_.end(), code_.begin(), code_.end());
    Append(functions_, Op::OpFunctionEnd, {});
  }

  static constexpr uint32_t kMaxPlainDepth = 1000;

  const Module& module_;
  const std::vector<bool> is_id_;
  std::vector<Id> homes_;  // By value: the label of its block, unless that is a function's first.
  Id next_id_ = module_.bound();
  Words decorations_, types_, functions_, variables_, code_;
  std::map<Id, Id> pointer_types_;
  std::map<Id, Id> labels_;    // The new ids of cases.
  std::map<Id, Id> carriers_;  // The variables that take values to other blocks.
  std::map<Id, Id> phis_;      // Those that each edge into a phi's block stores to.
  std::map<Id, Id> fetched_;   // In the current block.
  std::set<Id> exits_;
  std::set<Id> ordered_;
  std::vector<const Block*> order_;
  const Function* function_ = nullptr;
  Id block_ = 0;
  uint32_t line_ = 0;
};

}  // namespace

Module InPlainForm(Module module) {
  Words words = PlainWriter(module).Write();
  return Module(std::move(words), std::make_unique<Module>(std::move(module)));
}

}  // namespace wavediff::shader
