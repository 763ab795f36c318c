#include "fuzz/campaign/target_features.h"

#include <array>
#include <bit>

namespace wavediff::fuzz {

Features FeaturesOf(const backend::Driver& compiler, const isa::Chip& chip) {
  Features features;
  if (chip.family == isa::Family::kGcn) return features;

  features.compute = features.storage_buffers = features.atomics = false;
  features.subgroups = features.computed_offsets = false;
  features.fine_derivatives = chip.has_fine_derivatives;
  features.gather = chip.has_gather;
  features.interpolation_at_offset = chip.has_interp_instructions;
  if (!compiler.traits.is_linked_in) {
    // llc's R600 target selects no fetch but the plain sample, and crashes on a variable index.
    features.derivatives = features.fine_derivatives = features.sample_variants = features.gather =
        false;
    features.interpolation_at_offset = false;
    features.demote = features.descriptor_arrays = features.dynamic_local_indexing = false;
  }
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
