// Blames, reduces and reports a finding in a kernel.
#pragma once

#include <string>

#include "check/blame.h"
#include "check/kernel/compare.h"

namespace wavediff::triage {

check::Blame BlameKernel(const backend::Driver& driver, const check::KernelResult& finding);

struct KernelReduction {
  check::KernelResult finding;
  uint32_t attempts = 0;
};
// Throws BadInput if the compiler has no reducer.
KernelReduction ReduceKernel(const check::KernelResult& finding, double seconds);

// In Markdown.
std::string KernelIssueText(const backend::Driver& driver, const check::KernelResult& finding);

}  // namespace wavediff::triage
