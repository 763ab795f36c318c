// The first place where what a machine did differs from what the reference allows.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "isa/program.h"
#include "oracle/common/expectation.h"
#include "oracle/common/machine.h"
#include "shader/inputs.h"
#include "shader/module.h"

namespace wavediff::oracle {

// The two sides of one run.
struct Sides {
  const shader::Module& module;
  const isa::Program& program;
  const shader::Inputs& inputs;
  const Expectation& expected;
  const Observation& actual;
};

// One lane of the value or mask that differs. Both texts are empty for a lane that has no part in
// it.
struct LaneValues {
  std::string expected;
  std::string actual;
  void Fields(auto& visit) { visit(expected, actual); }
};

struct Mismatch {
  Verdict verdict = Verdict::kOutputMismatch;
  std::string rule;  // The kind of symptom.
  std::string text;
  uint32_t line = 0;
  std::optional<isa::ByteOffset> address;  // The instruction at which it shows.
  uint32_t wave = 0;
  LaneMask wrong;  // `text` is about the first of these.
  std::optional<OutputId> output;
  std::optional<LaneMask> exec;  // Both are set when it is a mask that differs.
  std::optional<LaneMask> needed;
  bool in_divergent_derivative = false;
  std::vector<LaneValues> lanes;  // By lane, or empty.
};

// The first that any of the following finds.
std::optional<Mismatch> FindMismatch(const Sides& sides);

// The point-by-point checks, which need the compiler's side table.
std::optional<Mismatch> FindSideEffectMismatch(const Sides& sides, uint32_t wave);
std::optional<Mismatch> FindDerivativeMismatch(const Sides& sides, uint32_t wave);

// The checks by effect, which hold for any compiler.
std::optional<Mismatch> FindHelperStore(const Sides& sides, uint32_t wave);
std::optional<Mismatch> FindSurvivorMismatch(const Sides& sides, uint32_t wave);
std::optional<Mismatch> FindOutputMismatch(const Sides& sides, uint32_t wave);
std::optional<Mismatch> FindMemoryMismatch(const Sides& sides);

// The pixels, output words and words of memory that are wrong.
uint64_t CountWrongResults(const Sides& sides);

// Such as "a helper" or "demoted"; empty for a lane that was live to the end.
std::string_view WhyNotLive(const ExpectedWave& wave, int lane);

// A mismatch in which lanes of `wrong` have another bit in `exec` than in `needed`.
Mismatch MaskMismatch(uint32_t wave, LaneMask wrong, LaneMask exec, LaneMask needed);

// The lanes among `lanes` whose value is not allowed.
LaneMask WrongLanes(const PerLane<ExpectedWord>& expected, const PerLane<uint32_t>& actual,
                    LaneMask lanes);

std::vector<LaneValues> ValuesByLane(const PerLane<ExpectedWord>& expected,
                                     const PerLane<uint32_t>& actual, LaneMask lanes);

}  // namespace wavediff::oracle
