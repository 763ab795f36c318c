#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/common.h"
#include "harness/emit.h"

namespace wavediff::cli {

ExitCode RunCompile(const Arguments& arguments) {
  harness::Selection selection = SelectionOf(arguments);
  if (!selection.chips) selection.chips = harness::ChipsNamed("gfx900");
  const bool is_llvm_ir = arguments.emit == "llvm-ir";
  if (is_llvm_ir || arguments.emit == "ir") {
    selection.compiler =
        is_llvm_ir ? harness::CompilerKind::kLlvm : harness::CompilerKind::kBuiltin;
  }
  const harness::Form form = arguments.emit == "asm"   ? harness::Form::kAssembly
                             : arguments.emit == "bin" ? harness::Form::kBinary
                                                       : harness::Form::kIr;
  const bool several = selection.chips->size() > 1;
  if (several && (is_llvm_ir || form == harness::Form::kBinary)) {
    throw shader::BadInput(0, fmt::format("--emit {} needs one --chip", arguments.emit));
  }

  const std::string& path = arguments.paths.front();
  harness::Task task =
      InFile(path, [&] { return harness::CheckTask(ReadCase(path), path, selection); });
  harness::Checker checker;
  Outcome outcome;
  std::string output;
  for (const isa::Chip* chip : *selection.chips) {
    task.request.chips = {chip};
    const harness::Emitted emitted = harness::Emit(checker, task, form);
    if (emitted.refusal)
      throw shader::BadInput(0,
                             harness::Located(path, emitted.refusal->line, emitted.refusal->cause));
    if (emitted.failure) {
      outcome.finding |= oracle::IsFinding(emitted.failure->verdict);
      PrintError(harness::Describe(path, task.request.text,
                                   {.chip = chip, .judgement = *emitted.failure}));
      continue;
    }
    outcome.agreed = true;
    if (several) output += fmt::format("; {}\n", chip->name);
    output += emitted.bytes;
  }
  if (outcome.agreed) WriteOutput(arguments, output);
  return outcome.Code();
}

}  // namespace wavediff::cli
