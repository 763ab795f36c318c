#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/common.h"
#include "harness/emit.h"

namespace wavediff::cli {

ExitCode RunCompile(const Arguments& arguments) {
  const std::string& path = arguments.paths.front();
  RequireNotAnInput(arguments.out, arguments, {path});
  harness::Selection selection = SelectionOf(arguments);
  const bool is_llvm_ir = arguments.emit == "llvm-ir";
  if (is_llvm_ir || arguments.emit == "ir")
    RequireCompiler(is_llvm_ir ? "llvm" : "builtin", "--emit " + arguments.emit, selection);
  harness::Task task = InFile(path, [&] {
    std::string text = ReadCase(path);
    if (!shader::ReadHeader(text, shader::StageOfPath(path)).finding.compiler.empty())
      return harness::ReplayTask(std::move(text), path, selection);
    if (!selection.chips) selection.chips = harness::ChipsNamed("gfx900");
    selection.RequireFaultFits();
    return harness::CheckTask(std::move(text), path, selection);
  });
  if (arguments.seed && !DriverOf(task.compiler).traits.has_spellings)
    throw shader::BadInput(0, "--seed does not change the code of this compiler");
  const harness::Chips chips = task.request.chips;
  const harness::Form form = arguments.emit == "asm"   ? harness::Form::kAssembly
                             : arguments.emit == "bin" ? harness::Form::kBinary
                                                       : harness::Form::kIr;
  const bool several = chips.size() > 1;
  if (several && (is_llvm_ir || form == harness::Form::kBinary)) {
    throw shader::BadInput(0, fmt::format("--emit {} needs one --chip", arguments.emit));
  }

  harness::Checker checker;
  NoteOtherCompiler(path, task, checker);
  Outcome outcome{.undecided = true};
  std::string output;
  for (const isa::Chip* chip : chips) {
    task.request.chips = {chip};
    const harness::Emitted emitted = harness::Emit(checker, task, form);
    if (emitted.refusal)
      throw shader::BadInput(0,
                             harness::Located(path, emitted.refusal->line, emitted.refusal->cause));
    if (emitted.failure) {
      outcome.finding |= oracle::IsFinding(emitted.failure->verdict);
      outcome.own_failure |= emitted.failure->verdict == oracle::Verdict::kError;
      harness::CaseReport report{.results = {{.chip = chip, .judgement = *emitted.failure}}};
      checker.Sign(task.compiler, report);
      PrintError(harness::Describe(path, task.request.text, report.results[0]));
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
