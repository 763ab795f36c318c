#include "triage/dossier.h"

namespace wavediff::triage {

Dossier MakeDossier(check::Checker& checker, const check::Task& task,
                    const check::ChipResult& found, base::Watchdog& watchdog) {
  check::Compiler& compiler = checker.CompilerFor(task.compiler);
  check::Investigation investigation(DriverOf(task.compiler), compiler, task.request, found,
                                     watchdog);
  Dossier dossier{.blame = investigation.Everything()};
  try {
    dossier.ir = compiler.PrintIr(investigation.job());
    dossier.command = compiler.Command(investigation.job());
  } catch (const std::exception&) {
    dossier.ir.clear();  // The finding is a failure to get that far.
  }
  return dossier;
}

}  // namespace wavediff::triage
