// A finding as a bug report in Markdown.
#pragma once

#include <optional>
#include <string>

#include "check/checker.h"

namespace wavediff::triage {

// Reduces the finding first, for up to `seconds`. Nothing if the task gives no finding. Throws as
// ReduceCase does.
std::optional<std::string> IssueText(check::Checker& checker, const check::Task& task,
                                     double seconds);

// A block of Markdown, whose fence is longer than any in the text.
std::string Fenced(std::string_view language, std::string_view text);

}  // namespace wavediff::triage
