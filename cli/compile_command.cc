#include <fmt/format.h>

#include "check/emit.h"
#include "cli/commands.h"
#include "cli/common.h"

namespace wavediff::cli {

ExitCode RunCompile(const Arguments& arguments) {
  const std::string& path = arguments.paths.front();
  RequireNotAnInput(arguments.out, arguments, {path});
  check::Selection selection = SelectionOf(arguments);
  const bool is_llvm_ir = arguments.emit == "llvm-ir";
  if (is_llvm_ir || arguments.emit == "ir")
    RequireCompiler(is_llvm_ir ? "llvm" : "builtin", "--emit " + arguments.emit, selection);
  check::Task task = InFile(
      path, [&] { return CompileTask(ReadCase(path, FileOptionsOf(arguments)), path, selection); });
  if (arguments.seed && !DriverOf(task.compiler).traits.has_spellings)
    throw base::BadInput(0, "--seed does not change the code of this compiler");
  const check::Chips chips = task.request.chips;
  const check::Form form = arguments.emit == "asm"   ? check::Form::kAssembly
                           : arguments.emit == "bin" ? check::Form::kBinary
                                                     : check::Form::kIr;
  const bool several = chips.size() > 1;
  if (several && (is_llvm_ir || form == check::Form::kBinary)) {
    throw base::BadInput(0, fmt::format("--emit {} needs one --chip", arguments.emit));
  }

  check::Checker checker;
  NoteOtherCompiler(path, task, checker);
  Outcome outcome{.undecided = true};
  std::string output;
  for (const isa::Chip* chip : chips) {
    task.request.chips = {chip};
    const check::Emitted emitted = check::Emit(checker, task, form);
    if (emitted.refusal)
      throw base::BadInput(0, check::Located(path, task.request.text, *emitted.refusal));
    if (emitted.failure) {
      outcome.finding |= oracle::IsFinding(emitted.failure->verdict);
      outcome.own_failure |= emitted.failure->verdict == oracle::Verdict::kError;
      check::CaseReport report{.results = {{.chip = chip,
                                            .wave_size = task.request.Targets().front().wave_size,
                                            .judgement = *emitted.failure}}};
      checker.Sign(task.compiler, report);
      PrintError(check::Describe(path, task.request.text, report.results[0]));
      continue;
    }
    outcome.undecided = false;
    if (several) output += fmt::format("; {}\n", chip->name);
    output += emitted.bytes;
  }
  if (!outcome.undecided) WriteOutput(arguments, output);
  return outcome.Code();
}

}  // namespace wavediff::cli
