// Shrinks a finding: its options, its source and its inputs.
#pragma once

#include <optional>
#include <string>

#include "harness/checker.h"

namespace wavediff::fuzz {

struct Reduction {
  std::string text;  // A finding, with its header.
  uint32_t attempts = 0;
};

// The first finding of a report, if it has one.
const harness::ChipResult* FirstFinding(const harness::CaseReport& report);

// Nothing if the task gives no finding. Otherwise a case that gives the same verdict, suspect and
// rule, is no longer, and is no less defined. After `seconds` it is the best found so far.
// Throws BadInput if the case is refused.
std::optional<Reduction> ReduceCase(harness::Checker& checker, const harness::Task& task,
                                    double seconds);

// The lines of a case that are neither blank nor comments.
size_t CountCodeLines(std::string_view text);

}  // namespace wavediff::fuzz
