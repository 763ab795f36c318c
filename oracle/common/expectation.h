// What the reference says that a run must give.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "isa/program.h"
#include "shader/interface.h"
#include "shader/lanes.h"

namespace wavediff::oracle {

using shader::LaneMask;
using shader::PerLane;

enum class Certainty : uint8_t {
  kExactBits,   // These very bits.
  kExactFloat,  // This float; zeros of either sign are equal.
  kInterval,    // A float from low to high, both included.
  kUndefined,   // Anything.
};

struct ExpectedWord {
  uint32_t bits = 0;  // The value, or else the best guess at it.
  float low = 0;
  float high = 0;
  Certainty certainty = Certainty::kUndefined;
  bool is_float = false;  // How to print it.
  // 16 for a half. 64 for the high word of a double, which is in order when it is taken for a
  // float.
  uint8_t float_bits = 32;
};

enum class OutputKind : uint8_t {
  kLocation,
  kDepth,
  kPosition,
  kPointSize,
  kDistance,
  kSampleMask
};

// One word of a stage's outputs. Clip and then cull distances are four to a location.
struct OutputId {
  OutputKind kind = OutputKind::kLocation;
  uint8_t location = 0;
  uint8_t component = 0;
  auto operator<=>(const OutputId&) const = default;
};

struct ExpectedOutput {
  OutputId id;
  LaneMask written;
  PerLane<ExpectedWord> values;
  PerLane<uint32_t> lines = {};  // The GLSL line of each lane's last write.
};

// One run of a store to a storage buffer, or of an atomic on one.
struct ExpectedSideEffect {
  isa::Site site;
  uint32_t line = 0;
  LaneMask lanes;  // The live lanes that ran it.
};

// One run of one component of a derivative. fwidth has both axes. A 2D sample with implicit
// derivatives has the coarse ones of its two coordinates, after any projection.
struct ExpectedDerivative {
  isa::Site site;
  isa::Axis axis = isa::Axis::kX;
  uint8_t component = 0;
  uint32_t line = 0;
  LaneMask lanes;                  // The live lanes that ran it.
  bool in_divergent_flow = false;  // Only its quad ran it together, not the whole wave.
  PerLane<ExpectedWord> values;
};

struct ExpectedWave {
  LaneMask launched;   // The live lanes at the start, before polygon stipple.
  LaneMask survivors;  // Those neither discarded nor demoted. A best guess for undecided lanes.
  LaneMask demoted;
  // Lanes whose path rests on something undefined. Nothing about them is compared.
  LaneMask undecided;
  std::vector<ExpectedOutput> outputs;
  // In program order. Events past a bound on their number are left out, and so noted.
  std::vector<ExpectedSideEffect> side_effects;
  std::vector<ExpectedDerivative> derivatives;
  bool events_complete = true;
};

struct ExpectedMemoryWord {
  ExpectedWord value;  // At the end.
  bool read = false;
  bool written = false;
  uint8_t bytes = 4;       // Of the value.
  bool has_parts = false;  // Its value is undefined as a whole, but Expectation::parts says more.
  uint8_t lane = 0;        // These three describe the last write.
  uint32_t wave = 0;
  uint32_t line = 0;
};

// One byte or two of a word.
struct ExpectedPart {
  uint32_t buffer = 0;
  uint32_t byte = 0;
  ExpectedMemoryWord word;
};

struct Expectation {
  // Why nothing can be compared, such as the step limit. Empty if the run reached its end.
  std::string inconclusive;
  uint32_t inconclusive_line = 0;
  // The first thing undefined that the shader did, and its line; for the user's information.
  std::string first_undefined;
  uint32_t first_undefined_line = 0;
  // It did something after which correct code may fault or never end, such as an index out of
  // bounds or a branch on an undefined value.
  bool may_misbehave = false;
  // A result rests on lanes running together again after a divergent branch or loop.
  bool rests_on_reconvergence = false;
  uint64_t steps = 0;  // Of the longest wave.
  std::vector<ExpectedWave> waves;
  std::vector<std::vector<ExpectedMemoryWord>> buffers;  // As Resources::buffers.
  std::vector<ExpectedPart> parts;
  // For each buffer whose end was passed at a known place, the bytes that it would have taken.
  std::map<shader::Binding, uint32_t> reach;
};

}  // namespace wavediff::oracle
