// What a report says of a finding's compilation.
#pragma once

#include <string>

#include "check/checker.h"

namespace wavediff::triage {

struct Dossier {
  check::Blame blame;
  std::string ir;
  std::string command;  // Empty for a compiler that has none.
  void Fields(auto& visit) { visit(blame, ir, command); }
};

// `found` is what `task` gave. It works in the calling process.
Dossier MakeDossier(check::Checker& checker, const check::Task& task,
                    const check::ChipResult& found, base::Watchdog& watchdog);

}  // namespace wavediff::triage
