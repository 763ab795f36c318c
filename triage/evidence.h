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
  bool has_clue = true;  // Otherwise the rule only says what kind of result was wrong.
  auto operator<=>(const Diagnosis&) const = default;
  void Fields(auto& visit) { visit(suspect, rule, has_clue); }
};

// A kind of instruction that was in the code of every attempt that failed.
struct Ingredient {
  std::string name;
  double innocence = 0;  // The share of the attempts that agreed which had it too.
  void Fields(auto& visit) { visit(name, innocence); }
};

// Of a reduction in which the rule was free to change.
struct ReducedEvidence {
  Diagnosis diagnosis;                  // Of its result.
  std::vector<Diagnosis> on_the_way;    // Clues that many attempts had, the latest first.
  std::vector<Ingredient> ingredients;  // Those that best tell failing attempts from the others.
  std::vector<std::string> calls;       // The functions that the result's GLSL calls.
  void Fields(auto& visit) { visit(diagnosis, on_the_way, ingredients, calls); }
};

struct Evidence {
  std::string compiler;
  isa::Family family = isa::Family::kGcn;
  oracle::Verdict verdict = oracle::Verdict::kAgree;
  Diagnosis diagnosis;
  std::string known;
  uint64_t hits = 1;  // How many shaders of a campaign it stands for; none if it is a sample.
  size_t size = 0;    // Of its shader.
  std::optional<ReducedEvidence> reduced;
};

}  // namespace wavediff::triage
