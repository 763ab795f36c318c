// Each shader's own taste. With some topics left out and others dwelt on, combinations come up
// that one fixed set of weights would make very rare.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "base/random.h"
#include "fuzz/generator/generator.h"

namespace wavediff::fuzz {

enum class Topic : uint8_t {
  kBasics,  // Never left out.
  kFloats,
  kIntegers,
  kBools,
  kBits,
  kGeometry,
  kMatrices,
  kAggregates,
  kInexact,
  kDerivatives,
  kTextures,
  kSubgroups,
  kBranches,
  kLoops,
  kSwitches,
  kJumps,
  kFunctions,
  kDemote,
  kDiscard,
  kStores,
  kAtomics,
  kBarriers,
  kTables,
  kDescriptorArrays,
  kManyInputs,
  kSizes,
  kImages,
  kReferences,
  kPressure,
};
inline constexpr size_t kTopicCount = static_cast<size_t>(Topic::kPressure) + 1;

struct Mix {
  std::array<int, kTopicCount> factors = {};  // On the weights of a topic's rules.
  int expression_depth = 2;
  int max_nesting = 3;
  int uniform_percent = 20;   // Of values that are asked to be uniform for no other reason.
  int modifier_percent = 10;  // Of float operands under a negation, an abs, or both.
  int vector_percent = 40;
  // Of each four, the column of pixels that passes by every kill that could split a quad.
  std::optional<int> spared_column;

  int Factor(Topic topic) const { return factors[static_cast<size_t>(topic)]; }
  bool Has(Topic topic) const { return Factor(topic) > 0; }
};

// It leaves out the topics that the stage or the features rule out.
Mix DrawMix(base::Random& random, const GeneratorOptions& options);

}  // namespace wavediff::fuzz
