// `generate` and `faults`.
#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/common.h"
#include "cli/json.h"
#include "fuzz/campaign/case_source.h"

namespace wavediff::cli {

ExitCode RunGenerate(const Arguments& arguments) {
  const check::Selection selection = SelectionOf(arguments);
  if (!arguments.llc.empty()) backend::MakeCompiler(selection.Choice());  // It must be one.
  const shader::Stage stage = StageOf(arguments).value_or(
      shader::StageOfPath(arguments.out).value_or(shader::Stage::kFragment));
  const fuzz::CaseSource source({&DriverOf(selection.Choice()),
                                 selection.chips.value_or(check::ChipsNamed("gcn")), stage,
                                 arguments.size_percent});
  const std::string text = source.Generate(arguments.seed.value_or(0));
  shader::CaseHeader header = shader::ReadHeader(text, stage);
  header.parts = arguments.parts.value_or(header.parts);
  header.register_limit = arguments.register_limit.value_or(header.register_limit);
  const std::string result = shader::WithHeader(header, text);
  WriteOutput(arguments,
              arguments.json
                  ? Dump(Json{{"stage", shader::StageName(stage)}, {"case", result}}) + "\n"
                  : result);
  return ExitCode::kClean;
}

ExitCode RunFaults(const Arguments& arguments) {
  const std::optional<check::Chips> chosen = SelectionOf(arguments).chips;
  for (const backend::FaultInfo& fault : backend::AllFaults()) {
    check::Chips chips;
    std::vector<std::string> names;
    for (const isa::Chip* chip : chosen.value_or(check::ChipsWith(fault))) {
      if (!fault.affects(*chip)) continue;
      chips.push_back(chip);
      names.emplace_back(chip->name);
    }
    if (chips.empty()) continue;
    if (arguments.json) {
      PrintLine(Dump(Json{{"name", fault.name},
                          {"suspect", fault.suspect},
                          {"chips", names},
                          {"description", fault.description}}));
    } else {
      PrintLine(fmt::format("{:29} {:13} {:15} {}", fault.name, fault.suspect, check::NameOf(chips),
                            fault.description));
    }
  }
  return ExitCode::kClean;
}

}  // namespace wavediff::cli
