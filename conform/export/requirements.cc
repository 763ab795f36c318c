// The features and extensions that a case's shader needs of a device.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "conform/export/draft.h"

namespace wavediff::conform {
namespace {

using shader::ResourceKind;
using shader::Stage;

struct Need {
  spv::Capability capability;
  std::string_view feature;
  std::string_view extension = {};
  bool amber_has_feature = true;
  bool sees_subgroup = false;
};

constexpr Need Subgroup(spv::Capability capability, std::string_view feature,
                        std::string_view extension = {}) {
  return {capability, feature, extension, true, true};
}

using enum spv::Capability;
constexpr std::string_view kIndexing = "VK_EXT_descriptor_indexing";
constexpr Need kNeeds[] = {
    {ImageGatherExtended, "shaderImageGatherExtended"},
    {SampleRateShading, "sampleRateShading"},
    {InterpolationFunction, "sampleRateShading"},
    {DrawParameters, "shaderDrawParameters", {}, false},
    {DemoteToHelperInvocation, "shaderDemoteToHelperInvocation",
     "VK_EXT_shader_demote_to_helper_invocation", false},
    {ShaderNonUniform, {}, kIndexing},
    {RuntimeDescriptorArray, "runtimeDescriptorArray", kIndexing, false},
    {UniformBufferArrayNonUniformIndexing, "shaderUniformBufferArrayNonUniformIndexing", kIndexing,
     false},
    {StorageBufferArrayNonUniformIndexing, "shaderStorageBufferArrayNonUniformIndexing", kIndexing,
     false},
    {SampledImageArrayNonUniformIndexing, "shaderSampledImageArrayNonUniformIndexing", kIndexing,
     false},
    Subgroup(GroupNonUniform, "SubgroupSupportedOperations.basic"),
    Subgroup(GroupNonUniformVote, "SubgroupSupportedOperations.vote"),
    Subgroup(GroupNonUniformArithmetic, "SubgroupSupportedOperations.arithmetic"),
    Subgroup(GroupNonUniformBallot, "SubgroupSupportedOperations.ballot"),
    Subgroup(GroupNonUniformShuffle, "SubgroupSupportedOperations.shuffle"),
    Subgroup(GroupNonUniformShuffleRelative, "SubgroupSupportedOperations.shuffleRelative"),
    Subgroup(GroupNonUniformClustered, "SubgroupSupportedOperations.clustered"),
    Subgroup(GroupNonUniformQuad, "SubgroupSupportedOperations.quad"),
    Subgroup(SubgroupBallotKHR, {}, "VK_EXT_shader_subgroup_ballot"),
    Subgroup(SubgroupVoteKHR, {}, "VK_EXT_shader_subgroup_vote"),
};

// Capabilities are the first instructions, after the five words of the header.
bool Declares(std::span<const uint32_t> words, spv::Capability capability) {
  for (size_t at = 5; static_cast<spv::Op>(words[at] & 0xffff) == spv::Op::OpCapability; at += 2) {
    if (static_cast<spv::Capability>(words[at + 1]) == capability) return true;
  }
  return false;
}

class Requirements {
 public:
  explicit Requirements(Draft& draft) : draft_(draft) {}

  void Add(std::string_view feature, std::string_view extension = {},
           bool amber_has_feature = true) {
    if (!extension.empty()) AddLine("DEVICE_EXTENSION", extension);
    if (!amber_has_feature) {
      draft_.Note(fmt::format(
          "Amber cannot enable {}, so the script assumes a driver that does not insist on it",
          feature));
    } else if (!feature.empty()) {
      AddLine("DEVICE_FEATURE", feature);
    }
  }

  void AddResource(const shader::Resource& resource, Stage stage) {
    if (!resource.read_only && stage != Stage::kCompute) {
      Add(stage == Stage::kFragment ? "fragmentStoresAndAtomics"
                                    : "vertexPipelineStoresAndAtomics");
    }
    if (!resource.is_array) return;
    Add(fmt::format("shader{}ArrayDynamicIndexing",
                    resource.kind == ResourceKind::kUniformBuffer   ? "UniformBuffer"
                    : resource.kind == ResourceKind::kStorageBuffer ? "StorageBuffer"
                                                                    : "SampledImage"));
  }

  // Few devices let a graphics stage choose its size.
  void AddSubgroups(const shader::Interface& interface, int wave_size) {
    if (interface.stage != Stage::kCompute) {
      Add(interface.stage == Stage::kFragment ? "SubgroupSupportedStages.fragment"
                                              : "SubgroupSupportedStages.vertex");
      draft_.Note(
          fmt::format("subgroup results hold only on a GPU that packs the whole draw into waves of "
                      "{} lanes, in order",
                      wave_size));
      return;
    }
    Add("SubgroupSizeControl.subgroupSizeControl", "VK_EXT_subgroup_size_control");
    draft_.pipeline += fmt::format("  SUBGROUP subject\n    REQUIRED_SIZE {}\n", wave_size);
    if (interface.workgroup_size[0] % wave_size == 0) {
      Add("SubgroupSizeControl.computeFullSubgroups");
      draft_.pipeline += "    FULLY_POPULATED on\n";
    }
    draft_.pipeline += "  END\n";
    draft_.Note(
        "subgroup results hold only on a GPU that fills waves in order of gl_LocalInvocationIndex");
  }

 private:
  void AddLine(std::string_view command, std::string_view name) {
    if (added_.emplace(name).second) draft_.requirements += fmt::format("{} {}\n", command, name);
  }

  Draft& draft_;
  std::set<std::string> added_;
};

}  // namespace

void AddRequirements(const shader::Module& module, std::string_view text, int wave_size,
                     Draft& draft) {
  Requirements requirements(draft);
  for (const shader::Resource& resource : module.interface().resources)
    requirements.AddResource(resource, module.stage());
  bool sees_subgroup = false;
  for (const Need& need : kNeeds) {
    if (!Declares(module.words(), need.capability)) continue;
    requirements.Add(need.feature, need.extension, need.amber_has_feature);
    sees_subgroup |= need.sees_subgroup;
  }
  if (sees_subgroup) requirements.AddSubgroups(module.interface(), wave_size);
  // No capability tells of these two.
  if (std::ranges::count(module.instructions(), spv::Op::OpTerminateInvocation,
                         &shader::Instruction::op) != 0)
    requirements.Add("shaderTerminateInvocation", "VK_KHR_shader_terminate_invocation", false);
  if (text.find("GL_EXT_scalar_block_layout") != std::string_view::npos)
    requirements.Add("scalarBlockLayout", "VK_EXT_scalar_block_layout", false);
  if (!draft.requirements.empty()) draft.requirements += "\n";
}

}  // namespace wavediff::conform
