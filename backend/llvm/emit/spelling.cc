#include "backend/llvm/emit/spelling.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/errors.h"
#include "base/random.h"

namespace wavediff::backend::llvm {
namespace {

using enum Optimiser;

constexpr std::array<Pipeline, kPipelineSeeds> kPipelines = {{
    {2, kNone},
    {2, kNone},
    {2, kNone},
    {2, kNone},
    {2, kNone},
    {3, kNone},
    {3, kNone},
    {1, kNone},
    {1, kNone},
    {0, kNone},
    {2, kLight},
    {2, kLight},
    {1, kLight},
    {2, kFull},
    {2, kFull},
    {3, kFull},
}};

constexpr int kFirstRespellingBit = 56;

Spelling Drawn(uint64_t seed) {
  if (seed < kPipelines.size()) return {};
  base::Random random(seed / kPipelines.size());
  const auto uniform_index = [&] {
    if (random.Percent(15)) return UniformIndex::kUnsaid;
    return random.Percent(50) ? UniformIndex::kReadFirstLane : UniformIndex::kMetadata;
  };
  return {.kill_on_variable = random.Percent(65),
          .whole_vectors = random.Percent(60),
          .vector_phis = random.Percent(40),
          .convergent_samples = random.Percent(50),
          .uniform_index = uniform_index(),
          .scalar_buffer_loads = random.Percent(75),
          .push_constant_pointer = random.Percent(60),
          .flush_denormals = random.Percent(70),
          .contract = random.Percent(50),
          .no_signed_zeros = random.Percent(40),
          .division = static_cast<Division>(random.Below(3)),
          .generic_math = random.Percent(50),
          .use_dpp = random.Percent(85),
          .ballot_by_compare = random.Percent(40),
          .packed_pairs = random.Percent(75)};
}

}  // namespace

std::string Name(Pipeline pipeline) {
  constexpr std::array kPrefixes = {"-O", "opt-light -O", "opt-full -O"};
  return kPrefixes[static_cast<size_t>(pipeline.optimiser)] + std::to_string(pipeline.level);
}

Pipeline PipelineNamed(std::string_view name) {
  for (const Pipeline pipeline : AllPipelines()) {
    if (Name(pipeline) == name) return pipeline;
  }
  throw base::BadInput(0, fmt::format("unknown pipeline '{}'", name));
}

std::vector<Pipeline> AllPipelines() {
  std::vector<Pipeline> pipelines;
  for (const Optimiser optimiser : {Optimiser::kNone, Optimiser::kLight, Optimiser::kFull}) {
    for (int level = 0; level <= 3; ++level) pipelines.push_back({level, optimiser});
  }
  return pipelines;
}

// The short list of passes that an OpenGL driver runs, and the long one of a Vulkan driver.
std::string_view PassesOf(Optimiser optimiser) {
  return optimiser == kLight ? "function(sroa,loop-mssa(licm),adce,simplifycfg,early-cse<memssa>)"
                             : "default<O2>";
}

Pipeline PipelineOf(uint64_t seed) { return kPipelines[seed % kPipelines.size()]; }

uint64_t Respelled(uint64_t seed, std::string_view respelling) {
  const auto index = std::ranges::find(kRespellings, respelling) - kRespellings.begin();
  return seed | uint64_t{1} << (kFirstRespellingBit + index);
}

Spelling SpellingOf(uint64_t seed) {
  const auto has = [seed](std::string_view respelling) {
    return Respelled(seed, respelling) == seed;
  };
  Spelling spelling = Drawn(seed & ((uint64_t{1} << kFirstRespellingBit) - 1));
  spelling.convergent_samples |= has("convergent-samples");
  spelling.opaque_signed_divisors = has("opaque-divisors") || has("opaque-signed-divisors");
  spelling.opaque_unsigned_divisors = has("opaque-divisors") || has("opaque-unsigned-divisors");
  spelling.opaque_channels = has("opaque-channels");
  spelling.opaque_bit_fields = has("opaque-bit-fields");
  spelling.opaque_ors = has("opaque-ors");
  spelling.opaque_narrow_loads = has("opaque-narrow-loads");
  return spelling;
}

}  // namespace wavediff::backend::llvm
