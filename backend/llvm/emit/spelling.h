// The choices that a seed makes among legal ways to hand one shader to LLVM. Findings store seeds,
// so a new choice goes after the others.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace wavediff::backend::llvm {

enum class Optimiser : uint8_t { kNone, kLight, kFull };

// What a whole module goes through.
struct Pipeline {
  int level = 2;
  Optimiser optimiser = Optimiser::kNone;
  bool operator==(const Pipeline&) const = default;
};

std::vector<Pipeline> AllPipelines();
Pipeline PipelineNamed(std::string_view name);  // Throws BadInput.
// Such as "-O0" or "opt-full -O2".
std::string Name(Pipeline pipeline);
// For opt's -passes.
std::string_view PassesOf(Optimiser optimiser);

// The low bits of a seed pick the pipeline, and the rest the spelling.
inline constexpr uint64_t kPipelineSeeds = 16;

// How LLVM learns that a descriptor index is the same in all lanes.
enum class UniformIndex : uint8_t { kReadFirstLane, kMetadata, kUnsaid };
enum class Division : uint8_t { kApproximate, kReciprocal, kExact };

struct Spelling {
  bool kill_on_variable = true;  // Else a branch around a constant kill.
  bool whole_vectors = true;     // In buffer loads and stores.
  bool vector_phis = false;
  bool convergent_samples = true;
  UniformIndex uniform_index = UniformIndex::kReadFirstLane;
  bool scalar_buffer_loads = true;  // llvm.amdgcn.s.buffer.load where nothing writes the buffer.
  bool push_constant_pointer = true;
  bool flush_denormals = true;
  bool contract = false;
  bool no_signed_zeros = false;
  Division division = Division::kApproximate;
  bool generic_math = false;  // llvm.sqrt and the like, rather than the chip's own intrinsics.
  bool use_dpp = true;        // Where the chip has it.
  bool ballot_by_compare = false;
  bool packed_pairs = true;  // Of 16-bit operations.
  // No seed of a campaign picks these, which only take work away from LLVM.
  bool opaque_signed_divisors = false;
  bool opaque_unsigned_divisors = false;
  bool opaque_channels = false;  // Of what an image or a buffer gives.
  bool opaque_bit_fields = false;
  bool opaque_ors = false;
  bool opaque_narrow_loads = false;
};

Pipeline PipelineOf(uint64_t seed);
Spelling SpellingOf(uint64_t seed);

// Changes to a spelling that each keep LLVM from one kind of optimisation, to find out whether that
// is to blame for a finding. Each is a bit of a seed's top byte, and an experiment.
constexpr std::array<std::string_view, 8> kRespellings = {
    "convergent-samples", "opaque-divisors",        "opaque-bit-fields",
    "opaque-ors",         "opaque-signed-divisors", "opaque-unsigned-divisors",
    "opaque-channels",    "opaque-narrow-loads"};
uint64_t Respelled(uint64_t seed, std::string_view respelling);

}  // namespace wavediff::backend::llvm
