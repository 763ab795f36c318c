#include "check/finding.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"
#include "shader/source/files.h"

namespace wavediff::check {
namespace {

constexpr size_t kWidest = 200;

// Gives an error about a stored name the line on which it is stored.
template <typename Parse>
auto Stored(std::string_view text, std::string_view key, const Parse& parse) {
  try {
    return parse();
  } catch (const base::BadInput& error) {
    throw base::BadInput(shader::HeaderLine(text, key), error.what());
  }
}

// Control characters could move the cursor or hide text in a terminal.
std::string Printable(std::string_view line, size_t width = kWidest) {
  std::string text(line.substr(0, width));
  std::ranges::replace_if(
      text, [](char c) { return static_cast<uint8_t>(c) < ' ' && c != '\t'; }, '?');
  return line.size() > width ? text + "..." : text;
}

}  // namespace

Chips Selection::ChipsToRun() const {
  const Chips named = chips ? *chips : ChipsNamed("all");
  Chips fitting = named;
  std::erase_if(fitting, [this](const isa::Chip* chip) {
    return wave_size != 0 && !isa::Target{chip, wave_size}.Exists();
  });
  if (fitting.empty())
    throw base::BadInput(
        0, fmt::format("there are no waves of {} lanes on {}", wave_size, NameOf(named)));
  return fitting;
}

void Selection::RequireFaultFits() const {
  for (const backend::FaultInfo& info : backend::AllFaults()) {
    if (!faults || !faults->Has(info.fault)) continue;
    if (!DriverOf(Choice()).CanHave(info.fault)) {
      throw base::BadInput(0, fmt::format("the fault '{}' cannot be planted in the {} compiler",
                                          info.name, Choice().name));
    }
    if (chips && std::ranges::none_of(*chips, [&](auto* chip) { return info.affects(*chip); })) {
      throw base::BadInput(0, fmt::format("the fault '{}' cannot show on {}, only on {}", info.name,
                                          NameOf(*chips), NameOf(ChipsWith(info))));
    }
  }
}

Task CheckTask(std::string text, std::string_view path, const Selection& selection) {
  return {.compiler = selection.Choice(),
          .request = {.text = std::move(text),
                      .stage = shader::StageOfPath(path),
                      .chips = selection.ChipsToRun(),
                      .faults = selection.faults.value_or(backend::Faults()),
                      .overrides = selection.overrides,
                      .wave_size = selection.wave_size}};
}

Task ReplayTask(std::string text, std::string_view path, const Selection& selection) {
  const shader::FindingRecord stored = ReadCaseHeader(text, shader::StageOfPath(path)).finding;
  Selection merged = selection;
  if (!merged.chips && !stored.chip.empty())
    merged.chips = Stored(text, "chip", [&] { return ChipsNamed(stored.chip); });
  // A stored size stays behind if another chip is named that lacks it.
  if (merged.wave_size == 0 && !stored.wave.empty()) {
    merged.wave_size = std::stoi(stored.wave);
    const auto lacks = [&](const isa::Chip* chip) {
      return !isa::Target{chip, merged.wave_size}.Exists();
    };
    if (selection.chips && std::ranges::any_of(*selection.chips, lacks)) merged.wave_size = 0;
  }
  if (!merged.compiler && !stored.compiler.empty()) merged.compiler = {.name = stored.compiler};
  const backend::Driver& driver =
      *Stored(text, "compiler", [&] { return &DriverOf(merged.Choice()); });
  merged.compiler = Stored(text, stored.tool + "-arg", [&] {
    if (!stored.tool.empty() && stored.tool != driver.tool) return merged.Choice();
    return driver.AsFound(merged.Choice(), stored.tool_version, stored.tool_args);
  });
  // A fault stays behind with the compiler that it was planted in.
  if (!merged.faults && !stored.fault.empty()) {
    merged.faults = Stored(text, "fault", [&] { return FaultsNamed(stored.fault); });
    const backend::FaultInfo* info = backend::FindFault(stored.fault);
    if (info != nullptr && selection.compiler && !driver.CanHave(info->fault))
      merged.faults.reset();
  }
  merged.RequireFaultFits();
  return CheckTask(std::move(text), path, merged);
}

std::string FindingText(const Task& task, Compiler& compiler, const ChipResult& result) {
  const backend::Driver& driver = DriverOf(task.compiler);
  shader::CaseHeader header = ResolveHeader(Narrowed(task, result).request);
  header.inputs.sets = {result.inputs};
  if (!driver.traits.has_spellings) header.spelling.reset();
  header.finding = {
      .compiler = task.compiler.name,
      .tool = std::string(driver.tool),
      .tool_version = driver.tool.empty() ? "" : compiler.version(),
      .tool_build = compiler.BuildDigest(),
      .chip = std::string(result.chip->name),
      .wave = result.chip->wave_sizes.size() > 1 ? std::to_string(result.wave_size) : "",
      .verdict = std::string(Name(result.judgement.verdict)),
      .suspect = std::string(Name(result.judgement.suspect)),
      .rule = result.judgement.rule};
  // An argument that names a file would tie the finding to this machine.
  std::ranges::copy_if(
      task.compiler.arguments, std::back_inserter(header.finding.tool_args),
      [](const std::string& argument) { return argument.find('/') == std::string::npos; });
  for (const backend::FaultInfo& info : backend::AllFaults()) {
    if (task.request.faults.Has(info.fault)) header.finding.fault = info.name;
  }
  return shader::WithHeader(header, shader::WithoutOrigins(task.request.text));
}

std::string Located(std::string_view path, uint32_t line, std::string_view cause) {
  return line == 0 ? fmt::format("{}: {}", path, cause)
                   : fmt::format("{}:{}: {}", path, line, cause);
}

std::string Located(std::string_view path, std::string_view text, const Refusal& refusal) {
  const shader::Origin origin = shader::OriginOf(path, text, refusal.line);
  return Located(origin.path, origin.line, refusal.cause);
}

std::string NameOf(isa::Target target) {
  return target.chip->wave_sizes.size() > 1
             ? fmt::format("{} wave{}", target.chip->name, target.wave_size)
             : std::string(target.chip->name);
}

std::string CompilerOf(const ChipResult& result) {
  const std::string pipeline = result.pipeline == kAllPipelines ? "all pipelines" : result.pipeline;
  return std::string(
      base::Trim(fmt::format("{} {} {}", result.compiler, result.version, pipeline)));
}

std::string Describe(std::string_view path, std::string_view text, const ChipResult& result) {
  const oracle::Judgement& judgement = result.judgement;
  const shader::Origin origin = shader::OriginOf(path, text, judgement.line);
  std::string message =
      Located(origin.path, origin.line,
              fmt::format("{} on {}", Name(judgement.verdict), NameOf(result.target())));
  std::string compiler = result.compiler.empty() ? "" : fmt::format(" [{}]", CompilerOf(result));
  if (const std::optional<Baseline>& before = result.baseline) {
    compiler += !before->is_changed
                    ? " [the base gives the same code]"
                    : fmt::format(" [{}base: {}]", result.Fails() ? "regression; " : "",
                                  Name(before->verdict));
  }
  if (!oracle::IsDecided(judgement.verdict))
    return message + ": " + Printable(judgement.detail, 2 * kWidest) + compiler;

  message += judgement.verdict == oracle::Verdict::kAgree
                 ? fmt::format(" (compared {:.2f})", result.compared)
                 : fmt::format(" (suspect: {})", Name(judgement.suspect));
  if (!result.known.empty()) message += fmt::format(" [known: {}]", result.known);
  if (!result.probably_known.empty())
    message += fmt::format(" [probably known: {}]", result.probably_known);
  message += compiler;
  const std::vector<std::string_view> lines = base::SplitLines(text);
  if (judgement.line >= 1 && judgement.line <= lines.size()) {
    message += fmt::format("\n{:5} | {}", origin.line, Printable(lines[judgement.line - 1]));
  }
  for (const std::string_view line : base::SplitLines(base::Trim(judgement.detail)))
    message += "\n  " + Printable(line);
  return message;
}

}  // namespace wavediff::check
