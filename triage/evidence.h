// What running a finding, and reducing it, showed. This is all that grouping gets to see.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "isa/chip.h"
#include "oracle/common/verdict.h"

namespace wavediff::triage {

struct Diagnosis {
  oracle::Suspect suspect = oracle::Suspect::kOther;
  std::string rule;
  bool has_cause = true;  // Otherwise the rule only says what kind of result was wrong.
  auto operator<=>(const Diagnosis&) const = default;
  void Fields(auto& visit) { visit(suspect, rule, has_cause); }
};

// Of a reduction in which the rule was free to change.
struct ReducedEvidence {
  Diagnosis diagnosis;                // Of its result.
  std::vector<Diagnosis> on_the_way;  // Causes that many attempts had, the latest first.
  std::string pass;                   // That its result is blamed on.
  std::vector<std::string> sources;   // What computed its wrong value, the last first.
  void Fields(auto& visit) { visit(diagnosis, on_the_way, pass, sources); }
};

struct Evidence {
  std::string compiler;
  isa::Family family = isa::Family::kGcn;
  oracle::Verdict verdict = oracle::Verdict::kAgree;
  Diagnosis diagnosis;
  std::string known;
  bool needs_parts = false;  // Compiled whole, the shader agrees.
  uint64_t hits = 1;  // How many shaders of a campaign it stands for; none if it is a sample.
  size_t size = 0;    // Of its shader.
  std::optional<ReducedEvidence> reduced;
};

}  // namespace wavediff::triage
