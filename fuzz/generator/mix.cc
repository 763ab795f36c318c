#include "fuzz/generator/mix.h"

#include <algorithm>

namespace wavediff::fuzz {
namespace {

constexpr int kUsualFactor = 2;
constexpr int kFavouredFactor = 7;
constexpr int kDominantFactor = 20;

// How often a shader does without a topic.
uint32_t AbsentPercent(Topic topic) {
  switch (topic) {
    case Topic::kBasics: return 0;
    case Topic::kFloats:
    case Topic::kIntegers:
    case Topic::kBranches: return 5;
    case Topic::kBools:
    case Topic::kTextures:
    case Topic::kDerivatives:
    case Topic::kLoops:
    case Topic::kJumps:
    case Topic::kBarriers: return 20;
    case Topic::kStores:
    case Topic::kTables:
    case Topic::kGeometry: return 35;
    case Topic::kSubgroups:
    case Topic::kDescriptorArrays: return 45;
    case Topic::kDiscard:
    case Topic::kImages:
    case Topic::kMatrices:
    case Topic::kManyInputs:
    case Topic::kPressure: return 70;
    case Topic::kReferences: return 80;
    default: return 55;
  }
}

bool IsPossible(Topic topic, const GeneratorOptions& options) {
  const Features& features = options.features;
  const bool is_fragment = options.stage == shader::Stage::kFragment;
  switch (topic) {
    case Topic::kDerivatives: return is_fragment && features.derivatives;
    case Topic::kTextures: return features.graphics && (is_fragment || features.sample_variants);
    // Helpers are masked out of a subgroup operation by asking who they are.
    case Topic::kSubgroups: return features.subgroups && (!is_fragment || features.demote);
    case Topic::kDemote: return is_fragment && features.demote;
    case Topic::kDiscard: return is_fragment;
    case Topic::kStores: return features.storage_buffers;
    case Topic::kAtomics: return features.storage_buffers && features.atomics;
    case Topic::kBarriers: return options.stage == shader::Stage::kCompute;
    case Topic::kManyInputs: return options.stage != shader::Stage::kCompute;
    case Topic::kDescriptorArrays: return features.descriptor_arrays;
    case Topic::kSizes: return features.sizes;
    case Topic::kImages: return features.images;
    case Topic::kReferences: return features.references;
    default: return true;
  }
}

}  // namespace

Mix DrawMix(base::Random& random, const GeneratorOptions& options) {
  Mix mix;
  for (size_t i = 0; i < kTopicCount; ++i) {
    const auto topic = static_cast<Topic>(i);
    if (random.Percent(AbsentPercent(topic)) || !IsPossible(topic, options)) continue;
    mix.factors[i] = topic == Topic::kBasics || random.Percent(78) ? kUsualFactor
                     : random.Percent(80)                          ? kFavouredFactor
                                                                   : kDominantFactor;
  }
  mix.expression_depth = random.Percent(6) ? 3 : random.Percent(45) ? 2 : 1;
  // Few shaders get as deep as they may, so half of the deep ones may go all the way.
  mix.max_nesting = random.Percent(15) ? std::min(random.Between(6, 13), 10) : random.Between(2, 4);
  mix.uniform_percent = random.Percent(25) ? 55 : random.Between(10, 30);
  mix.modifier_percent = random.Percent(25) ? 45 : 6;
  mix.vector_percent = random.Between(15, 60);
  if (options.features.builtin_inputs && random.Percent(80))
    mix.spared_column = random.Between(0, 3);
  return mix;
}

}  // namespace wavediff::fuzz
