// A finding as an AmberScript, to confirm on a real GPU.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "check/checker.h"

namespace wavediff::conform {

struct AmberExport {
  std::string script;  // Empty if the case cannot be expressed; the last note then says why.
  // Where the script differs from the case, and last, if so, that it does not show the finding.
  std::vector<std::string> notes;
  bool shows_finding = false;  // It fails with the task's compiler, on the task's first chip.
  std::optional<check::Refusal> refusal;
  void Fields(auto& visit) { visit(script, notes, shows_finding, refusal); }
};

// Works in worker processes. The script expects only what the reference defines for the script's
// own draw, and passes on the reference. Other inputs are tried if the case's own do not show the
// finding.
AmberExport ExportAmber(check::Checker& checker, const check::Task& task);

}  // namespace wavediff::conform
