// Works out from a tree what the generator knew when it built it: the facts of each variable, the
// situation at each place, and whether anything may be undefined.
#pragma once

#include <optional>
#include <vector>

#include "fuzz/generator/facts.h"
#include "fuzz/generator/generator.h"
#include "fuzz/generator/situation.h"
#include "glsl/tree.h"

namespace wavediff::fuzz {

using namespace glsl;

struct Survey {
  // Operations that are not known to be defined. A shader that people wrote has many, so what
  // matters is that an edit adds none.
  int risks = 0;
  int unbounded_loops = 0;
  std::vector<Facts> facts;  // By variable.
  // As ListPlaces, if they were asked for.
  std::vector<Situation> situations;
};

enum class SurveyDepth : uint8_t { kRisksOnly, kWithSituations };

// Nothing if the program is not well formed, or too large once its calls are inlined.
std::optional<Survey> TakeSurvey(Program& program, const GeneratorOptions& options,
                                 SurveyDepth depth);

}  // namespace wavediff::fuzz
