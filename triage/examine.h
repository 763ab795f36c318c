// Gathers the evidence about one finding.
#pragma once

#include <string>

#include "check/checker.h"
#include "triage/dossier.h"
#include "triage/evidence.h"

namespace wavediff::triage {

// `found` is what `task` gave. A mismatch with no cause is tried on other inputs, and takes any
// cause that they give.
Evidence EvidenceOf(check::IsolatedChecker& checker, const check::Task& task,
                    const check::ChipResult& found, uint64_t hits);

struct Examination {
  std::string reduced_case;  // Empty if the finding could not be reduced.
  ReducedEvidence evidence;
  Dossier dossier;
  void Fields(auto& visit) { visit(reduced_case, evidence, dossier); }
};

// Reduces the finding for up to `seconds`, notes what the attempts show, and blames the result. One
// that is not known never turns into one that `checker` knows.
Examination Examine(check::Checker& checker, const check::Task& task, const Evidence& finding,
                    double seconds, base::Watchdog& watchdog);

}  // namespace wavediff::triage
