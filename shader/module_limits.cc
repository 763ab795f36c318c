#include "shader/module_limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "base/errors.h"
#include "shader/limits.h"

namespace wavediff::shader {
namespace {

using spv::Op;

// What every chip has; the default limits of glslang allow more.
constexpr uint64_t kMaxWorkgroupSize = 1024;

// Of a function with all its calls inlined.
struct Extent {
  uint64_t instructions = 0;
  uint64_t variable_words = 0;
  uint32_t depth = 0;
};

class LimitChecker {
 public:
  explicit LimitChecker(const Module& module)
      : module_(module), extents_(module.functions().size()) {}

  void Check() {
    Extent total = ExtentOf(module_.entry(), 0);
    for (const Instruction* variable : module_.globals()) AddVariable(*variable, total);
  }

 private:
  void AddVariable(const Instruction& variable, Extent& extent) const {
    const Type& pointer = module_.type(variable.type);
    const uint32_t words = module_.type(pointer.element).words;
    const bool is_block = pointer.storage == spv::StorageClass::Uniform ||
                          pointer.storage == spv::StorageClass::StorageBuffer ||
                          pointer.storage == spv::StorageClass::PushConstant;
    const uint32_t limit = is_block ? kMaxBlockWords : kMaxVariableWords;
    if (words > limit) {
      const std::string_view name = module_.name(variable.result);
      throw base::BadInput(FirstLineThatUses(module_.words(), variable.result),
                           fmt::format("'{}' is larger than the array size limit of {} words",
                                       name.empty() ? module_.name(pointer.element) : name, limit));
    }
    extent.variable_words += is_block ? 0 : words;
    if (extent.variable_words > kMaxTotalVariableWords) {
      ThrowTooManyWords(FirstLineThatUses(module_.words(), variable.result));
    }
  }

  [[noreturn]] static void ThrowTooManyWords(uint32_t line) {
    throw base::BadInput(line,
                         fmt::format("the variables together are larger than the limit of {} words",
                                     kMaxTotalVariableWords));
  }

  static void CheckDepth(uint32_t depth, uint32_t line) {
    if (depth <= kMaxNesting) return;
    throw base::BadInput(
        line,
        fmt::format("branches, loops and calls nest deeper than the limit of {}", kMaxNesting));
  }

  uint32_t ValueWords(const Instruction& instruction) const {
    if (instruction.op == Op::OpStore) return module_.type_of(instruction.operands[1]).words;
    return instruction.type == 0 ? 0 : module_.type(instruction.type).words;
  }

  void AddInstruction(const Instruction& instruction, uint32_t depth, uint32_t outer_depth,
                      Extent& extent) {
    const uint32_t words = ValueWords(instruction);
    if (words > kMaxVariableWords) {
      throw base::BadInput(instruction.line,
                           fmt::format("a value is larger than the array size limit of {} words",
                                       kMaxVariableWords));
    }
    extent.instructions += std::max(words / 4, 1U);
    if (instruction.op == Op::OpVariable) AddVariable(instruction, extent);
    if (instruction.op == Op::OpFunctionCall) {
      CheckDepth(outer_depth + depth + 1, instruction.line);
      const Extent callee =
          ExtentOf(module_.function(instruction.operands[0]), outer_depth + depth + 1);
      extent.instructions += callee.instructions;
      extent.variable_words += callee.variable_words;
      depth += callee.depth + 1;
      if (extent.variable_words > kMaxTotalVariableWords) ThrowTooManyWords(instruction.line);
    }
    extent.depth = std::max(extent.depth, depth);
    CheckDepth(outer_depth + depth, instruction.line);
    if (extent.instructions > kMaxInlinedInstructions) {
      throw base::BadInput(
          instruction.line,
          fmt::format(
              "with every call inlined, the shader is larger than the limit of {} instructions",
              kMaxInlinedInstructions));
    }
  }

  Extent ExtentOf(const Function& function, uint32_t outer_depth) {
    std::optional<Extent>& known = extents_[&function - module_.functions().data()];
    if (known) return *known;
    Extent extent;
    // glslang puts the merge block of a construct after all the blocks inside it.
    std::vector<Id> open_merges;
    for (const Block& block : function.blocks) {
      open_merges.erase(std::ranges::find(open_merges, block.label), open_merges.end());
      for (const Instruction& instruction : block.instructions) {
        AddInstruction(instruction, open_merges.size(), outer_depth, extent);
      }
      if (block.merge != 0) open_merges.push_back(block.merge);
    }
    known = extent;
    return extent;
  }

  const Module& module_;
  std::vector<std::optional<Extent>> extents_;
};

}  // namespace

void CheckLimits(const Module& module) {
  const auto& [x, y, z] = module.interface().workgroup_size;
  const double size = static_cast<double>(x) * y * z;
  if (size == 0 || size > kMaxWorkgroupSize) {
    throw base::BadInput(
        1, fmt::format("local_size gives {} invocations in a workgroup, and the limit is 1 to {}",
                       size, kMaxWorkgroupSize));
  }
  LimitChecker(module).Check();
}

uint32_t FirstLineThatUses(std::span<const uint32_t> words, Id id) {
  uint32_t line = 1;
  const auto use = FindInstruction(words, [&](Op op, std::span<const uint32_t> operands) {
    if (op == Op::OpLine) line = WordAt(operands, 1);
    const bool accesses = op == Op::OpLoad || op == Op::OpStore || op == Op::OpAccessChain;
    return accesses && std::ranges::count(operands, id) != 0;
  });
  return use ? line : 1;
}

}  // namespace wavediff::shader
