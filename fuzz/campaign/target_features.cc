#include "fuzz/campaign/target_features.h"

#include <array>
#include <bit>

namespace wavediff::fuzz {

Features FeaturesOf(const backend::Driver& compiler, const isa::Chip& chip) {
  Features features = compiler.FeaturesOn(chip);
  if (chip.is_compute_only) features.graphics = features.images = false;
  if (chip.family == isa::Family::kGcn) return features;

  features.compute = features.storage_buffers = features.atomics = false;
  features.subgroups = features.computed_offsets = false;
  features.images = features.sizes = features.halves = false;
  features.references = features.scratch = features.float_controls = false;
  features.fine_derivatives &= chip.has_fine_derivatives;
  features.gather &= chip.has_gather;
  features.interpolation_at_offset &= chip.has_interp_instructions;
  return features;
}

Features Common(const Features& first, const Features& second) {
  using Flags = std::array<bool, sizeof(Features)>;
  auto flags = std::bit_cast<Flags>(first);
  const auto others = std::bit_cast<Flags>(second);
  for (size_t i = 0; i < flags.size(); ++i) flags[i] = flags[i] && others[i];
  return std::bit_cast<Features>(flags);
}

}  // namespace wavediff::fuzz
