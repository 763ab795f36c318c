#include "backend/vulkan/spirv_edits.h"

#include <algorithm>
#include <cstring>
#include <string_view>

#include "shader/reflection.h"

namespace wavediff::backend::vulkan {
namespace {

using spv::Op;
using Words = std::vector<uint32_t>;

// Newer than Debian's headers.
constexpr uint32_t kQuadControlCapability = 5087;
constexpr uint32_t kQuadDerivativesMode = 5088;
constexpr uint32_t kMaximallyReconvergesMode = 6023;

Op OpAt(const Words& words, size_t at) { return static_cast<Op>(words[at] & 0xffff); }

// The place of the first instruction that passes the test.
size_t Find(const Words& words, auto test) {
  size_t at = kHeaderWords;
  while (at < words.size() && !test(at)) at += words[at] >> 16;
  return at;
}

void Insert(Words& words, size_t at, Op op, const Words& operands) {
  Words instruction;
  Append(instruction, op, operands);
  words.insert(words.begin() + at, instruction.begin(), instruction.end());
}

size_t EndOfDecorations(const Words& words) {
  return Find(words, [&](size_t at) {
    return OpAt(words, at) >= Op::OpTypeVoid && OpAt(words, at) <= Op::OpTypeFunction;
  });
}

void AddExtension(Words& words, std::string_view name) {
  Words text(name.size() / 4 + 1);
  std::memcpy(text.data(), name.data(), name.size());
  Insert(words, Find(words, [&](size_t at) { return OpAt(words, at) != Op::OpCapability; }),
         Op::OpExtension, text);
}

void AddMode(Words& words, shader::Id entry, std::string_view extension, uint32_t mode) {
  AddExtension(words, extension);
  size_t at = Find(words, [&](size_t i) { return OpAt(words, i) == Op::OpEntryPoint; });
  while (OpAt(words, at) == Op::OpEntryPoint) at += words[at] >> 16;
  Insert(words, at, Op::OpExecutionMode, {entry, mode});
}

// `precise` alone leaves conversions, comparisons and built-in functions open to rewriting.
bool MayBeRewritten(const shader::Instruction& instruction) {
  const auto within = [&](Op first, Op last) {
    return instruction.op >= first && instruction.op <= last;
  };
  return instruction.op == Op::OpExtInst || within(Op::OpConvertFToU, Op::OpConvertUToF) ||
         within(Op::OpFOrdEqual, Op::OpFUnordGreaterThanEqual) || within(Op::OpFRem, Op::OpDot) ||
         within(Op::OpDPdx, Op::OpFwidthCoarse) ||
         std::ranges::count(
             std::array{Op::OpFNegate, Op::OpFAdd, Op::OpFSub, Op::OpFMul, Op::OpFDiv},
             instruction.op) != 0;
}

void DecorateAll(const shader::Module& module, Words& words, spv::Decoration decoration,
                 auto test) {
  Words decorations;
  for (const shader::Instruction& instruction : module.instructions()) {
    if (test(instruction))
      Append(decorations, Op::OpDecorate, {instruction.result, static_cast<uint32_t>(decoration)});
  }
  words.insert(words.begin() + EndOfDecorations(words), decorations.begin(), decorations.end());
}

void ForbidRewrites(const shader::Module& module, Words& words) {
  DecorateAll(module, words, spv::Decoration::NoContraction, [&](const shader::Instruction& each) {
    return MayBeRewritten(each) && !module.decorations(each.result).no_contraction;
  });
}

// Vulkan wants the mark on the pointer. For an atomic or a length, glslang has only the index
// marked.
void MarkNonUniformPointers(const shader::Module& module, Words& words) {
  const auto is_marked = [&](shader::Id id) { return module.decorations(id).non_uniform; };
  DecorateAll(module, words, spv::Decoration::NonUniform, [&](const shader::Instruction& each) {
    return each.op == Op::OpAccessChain && !is_marked(each.result) &&
           std::ranges::any_of(each.operands, is_marked);
  });
}

void MakeKillsTrue(Words& words) {
  bool has_kill = false;
  for (size_t at = kHeaderWords; at < words.size(); at += words[at] >> 16) {
    if (OpAt(words, at) != Op::OpKill) continue;
    words[at] = 1 << 16 | static_cast<uint32_t>(Op::OpTerminateInvocation);
    has_kill = true;
  }
  if (has_kill) AddExtension(words, "SPV_KHR_terminate_invocation");
}

}  // namespace

shader::Freedoms FreedomsUnder(const Demands& demands) {
  return {.rewrites_floats = !demands.exact_floats,
          .discard_may_demote = !demands.true_kills,
          .has_undefined_behaviour = true,
          .lanes_may_stay_apart = !demands.reconvergence,
          .quad_needs_one_texture = true};
}

Words WithDemands(const shader::Module& loaded, const Demands& demands) {
  const shader::Module& module = loaded.given();
  Words words(module.words().begin(), module.words().end());
  const shader::Id entry = module.entry().id;
  MarkNonUniformPointers(module, words);
  if (demands.exact_floats) ForbidRewrites(module, words);
  if (demands.true_kills) MakeKillsTrue(words);
  if (demands.uniform_flow) {
    AddMode(words, entry, "SPV_KHR_subgroup_uniform_control_flow",
            static_cast<uint32_t>(spv::ExecutionMode::SubgroupUniformControlFlowKHR));
  }
  if (!demands.reconvergence) return words;
  AddMode(words, entry, "SPV_KHR_maximal_reconvergence", kMaximallyReconvergesMode);
  if (module.stage() == shader::Stage::kFragment) {
    AddMode(words, entry, "SPV_KHR_quad_control", kQuadDerivativesMode);
    Insert(words, kHeaderWords, Op::OpCapability, {kQuadControlCapability});
  }
  return words;
}

void Redecorate(Words& words, shader::Id id, spv::Decoration decoration, uint32_t value) {
  const auto number = static_cast<uint32_t>(decoration);
  const size_t at = Find(words, [&](size_t i) {
    return OpAt(words, i) == Op::OpDecorate && words[i + 1] == id && words[i + 2] == number;
  });
  if (at < words.size()) {
    words[at + 3] = value;
  } else {
    Insert(words, EndOfDecorations(words), Op::OpDecorate, {id, number, value});
  }
}

const char* EntryName(std::span<const uint32_t> words) {
  const auto is_entry = [](Op op, auto /*operands*/) { return op == Op::OpEntryPoint; };
  return reinterpret_cast<const char*>(shader::FindInstruction(words, is_entry)->data() + 2);
}

std::vector<shader::Resource> UsedResources(const shader::Module& module) {
  std::vector<shader::Resource> resources = module.interface().resources;
  std::erase_if(resources, [&](const shader::Resource& resource) {
    return !shader::IsUsed(module, resource.variable);
  });
  return resources;
}

}  // namespace wavediff::backend::vulkan
