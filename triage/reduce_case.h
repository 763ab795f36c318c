// Shrinks a finding: its options, its source and its inputs.
#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>

#include "check/checker.h"

namespace wavediff::triage {

struct Reduction {
  std::string text;  // A finding, with its header.
  check::ChipResult result;
  uint32_t attempts = 0;
};

// wavediff itself failed on the case.
struct OwnFailure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct ReductionPlan {
  double seconds = 0;  // After these, the result is the best found so far.
  // Lets the case shed a rule that is only a symptom: any failure of the same broad kind will do.
  bool may_change_rule = false;
  // If set, gets each attempt that fails as it should.
  std::function<void(const check::ChipResult&)> observe;
};

// The first result of a report that fails, if one does.
const check::ChipResult* FirstFinding(const check::CaseReport& report);

// The task for a case that a reduction gave, which has all its options in its header.
check::Task WithCase(check::Task task, std::string text);

// Nothing if the task gives no finding. Otherwise a case that is no longer and no less defined, and
// that gives the same verdict, suspect and rule unless the plan frees them. Throws BadInput if the
// case is refused, and OwnFailure.
std::optional<Reduction> ReduceCase(check::Checker& checker, const check::Task& task,
                                    const ReductionPlan& plan);

// The lines of a case that are neither blank nor comments.
size_t CountCodeLines(std::string_view text);

}  // namespace wavediff::triage
