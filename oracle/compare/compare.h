// Runs a program on its machine, judges the run against the reference, and explains any difference.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "oracle/common/expectation.h"
#include "oracle/common/machine.h"
#include "oracle/compare/mismatch.h"
#include "oracle/compare/words.h"

namespace wavediff::oracle {

// The lanes of the wave in which a finding shows.
struct LanePicture {
  LaneMask live;
  LaneMask wrong;
  std::vector<LaneValues> values;  // By lane, or empty.
  int wave_size = 0;
  void Fields(auto& visit) { visit(live, wrong, values, wave_size); }
};

struct Judgement {
  Verdict verdict = Verdict::kAgree;
  Suspect suspect = Suspect::kOther;
  std::string rule;    // The cause; or, if it is unexplained, the kind of symptom.
  uint32_t line = 0;   // In the GLSL; 0 if unknown.
  std::string detail;  // What, where and why, in a few lines.
  // The instruction at fault, and the other one that is involved. If the cause is unexplained, the
  // first is only the last to compute something for the wrong result.
  std::optional<isa::ByteOffset> culprit;
  std::optional<isa::ByteOffset> witness;
  std::optional<isa::ByteOffset> symptom;  // The one at which the fault shows.
  // No rule of the chip was broken, and no experiment on the machine made the run right.
  bool is_unexplained = false;
  std::vector<isa::ByteOffset> sources;  // What then computed the result; the last few first.
  uint32_t cured_sites = 0;              // The instructions that the cure had to change.
  bool has_second_cause = false;
  LanePicture lanes;

  // It crashed or never ended, so there is no code.
  bool CompilerFailed() const {
    return verdict == Verdict::kCompilerCrash || (verdict == Verdict::kHang && !symptom);
  }
  void Fields(auto& visit) {
    visit(verdict, suspect, rule, line, detail, culprit, witness, symptom, is_unexplained, sources,
          cured_sites, has_second_cause, lanes);
  }
};

// The same shader on other inputs.
struct Control {
  shader::Inputs inputs;
  Expectation expected;
};

// Everything about one comparison but the machine's side of it.
struct Trial {
  const shader::Module& module;
  const isa::Program& program;
  const shader::Inputs& inputs;
  const Expectation& expected;
  // The text of the instruction at an address. Called only for a finding.
  std::function<std::string(isa::ByteOffset)> quote;
  bool seeks_cause = true;
  // Called only once an experiment has cured a finding.
  std::function<std::vector<Control>()> make_controls = {};
};

// How much of a run the reference could vouch for, from the least to the most.
enum class Definedness : uint8_t { kNone, kMayMisbehave, kSomeValuesUndefined, kWhole };
Definedness DefinednessOf(const Expectation& expected);

// The GLSL line that an instruction comes from, or 0.
uint32_t LineAt(const isa::Program& program, std::optional<isa::ByteOffset> address);

// `options.max_steps` and `.explain` are chosen here. The first run's waste goes to `waste`.
Judgement Compare(const Trial& trial, Machine& machine, RunOptions options, Waste* waste = nullptr);

}  // namespace wavediff::oracle
