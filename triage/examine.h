// Gathers the evidence about one finding.
#pragma once

#include <string>

#include "check/checker.h"
#include "triage/evidence.h"

namespace wavediff::triage {

// `found` is what `task` gave. A mismatch with no clue is tried on other inputs, and takes any clue
// that they give.
Evidence EvidenceOf(check::IsolatedChecker& checker, const check::Task& task,
                    const check::ChipResult& found, uint64_t hits);

struct Examination {
  std::string reduced_case;  // Empty if the finding could not be reduced.
  ReducedEvidence evidence;
  void Fields(auto& visit) { visit(reduced_case, evidence); }
};

// Reduces the finding for up to `seconds`, and notes what the attempts show. One that is not known
// never turns into one that `checker` knows.
Examination Examine(check::Checker& checker, const check::Task& task, const Evidence& finding,
                    double seconds);

}  // namespace wavediff::triage
