#include "harness/finding.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "shader/errors.h"
#include "shader/text.h"

namespace wavediff::harness {
namespace {

// Gives an error about a stored name the line on which it is stored.
template <typename Parse>
auto Stored(std::string_view text, std::string_view key, const Parse& parse) {
  try {
    return parse();
  } catch (const shader::BadInput& error) {
    throw shader::BadInput(shader::HeaderLine(text, key), error.what());
  }
}

// llc-19 for version 19.1.7, if it is on PATH. Only digits of the stored text reach the name.
std::string LlcOfVersion(std::string_view version) {
  const std::string name =
      fmt::format("llc-{}", version.substr(0, version.find_first_not_of("0123456789")));
  const char* variable = std::getenv("PATH");
  const std::string_view folders = variable != nullptr ? variable : "";
  for (size_t at = 0; at < folders.size();) {
    const size_t colon = std::min(folders.find(':', at), folders.size());
    std::string path = fmt::format("{}/{}", folders.substr(at, colon - at), name);
    if (access(path.c_str(), X_OK) == 0) return path;
    at = colon + 1;
  }
  return {};
}

std::vector<std::string> PortableArguments(const std::vector<std::string>& arguments) {
  for (const std::string& argument : arguments) {
    if (IsPortableLlcArgument(argument)) continue;
    throw shader::BadInput(
        0, fmt::format("'{}' is not an option that a file may give to llc; if you trust it, "
                       "pass it with --llc-arg",
                       argument));
  }
  return arguments;
}

// Control characters could move the cursor or hide text in a terminal.
std::string Printable(std::string_view line) {
  constexpr size_t kWidest = 200;
  std::string text(line.substr(0, kWidest));
  std::ranges::replace_if(
      text, [](char c) { return static_cast<uint8_t>(c) < ' ' && c != '\t'; }, '?');
  return line.size() > kWidest ? text + "..." : text;
}

}  // namespace

CompilerChoice Selection::Choice() const {
  if (compiler != CompilerKind::kLlvm) return {};
  return {CompilerKind::kLlvm, llc, llc_args.value_or(std::vector<std::string>())};
}

Task CheckTask(std::string text, std::string_view path, const Selection& selection) {
  return {.compiler = selection.Choice(),
          .request = {.text = std::move(text),
                      .stage = shader::StageOfPath(path),
                      .chips = selection.chips ? *selection.chips : ChipsNamed("all"),
                      .faults = selection.faults.value_or(backend::Faults()),
                      .overrides = selection.overrides}};
}

Task ReplayTask(std::string text, std::string_view path, const Selection& selection) {
  const shader::FindingRecord stored = shader::ReadHeader(text, shader::StageOfPath(path)).finding;
  Selection merged = selection;
  if (!merged.chips && !stored.chip.empty())
    merged.chips = Stored(text, "chip", [&] { return ChipsNamed(stored.chip); });
  if (!merged.faults && !stored.fault.empty())
    merged.faults = Stored(text, "fault", [&] { return FaultsNamed(stored.fault); });
  if (!merged.compiler && !stored.compiler.empty()) {
    merged.compiler = Stored(text, "compiler", [&] { return CompilerNamed(stored.compiler); });
  }
  if (merged.compiler == CompilerKind::kLlvm) {
    if (merged.llc.empty()) merged.llc = LlcOfVersion(stored.llc_version);
    if (!merged.llc_args)
      merged.llc_args = Stored(text, "llc-arg", [&] { return PortableArguments(stored.llc_args); });
  }
  return CheckTask(std::move(text), path, merged);
}

std::string FindingText(const Task& task, std::string_view llc_version, const ChipResult& result) {
  shader::CaseHeader header = ResolveHeader(task.request);
  header.inputs.sets = {result.inputs};
  if (task.compiler.kind == CompilerKind::kBuiltin) header.spelling.reset();
  header.finding = {.compiler = std::string(Name(task.compiler.kind)),
                    .llc_version = std::string(llc_version),
                    .chip = std::string(result.chip->name),
                    .verdict = std::string(Name(result.judgement.verdict)),
                    .suspect = std::string(Name(result.judgement.suspect)),
                    .rule = result.judgement.rule};
  // An argument that names a file would tie the finding to this machine.
  std::ranges::copy_if(
      task.compiler.llc_args, std::back_inserter(header.finding.llc_args),
      [](const std::string& argument) { return argument.find('/') == std::string::npos; });
  for (const backend::FaultInfo& info : backend::AllFaults()) {
    if (task.request.faults.Has(info.fault)) header.finding.fault = info.name;
  }
  return shader::WithHeader(header, task.request.text);
}

std::string Located(std::string_view path, uint32_t line, std::string_view cause) {
  return line == 0 ? fmt::format("{}: {}", path, cause)
                   : fmt::format("{}:{}: {}", path, line, cause);
}

std::string Describe(std::string_view path, std::string_view text, const ChipResult& result) {
  const oracle::Judgement& judgement = result.judgement;
  std::string message = Located(
      path, judgement.line, fmt::format("{} on {}", Name(judgement.verdict), result.chip->name));
  if (judgement.verdict == oracle::Verdict::kAgree)
    return message + fmt::format(" (compared {:.2f})", result.compared);
  if (!oracle::IsFinding(judgement.verdict)) return message + ": " + Printable(judgement.detail);

  message += fmt::format(" (suspect: {})", Name(judgement.suspect));
  if (!result.known.empty()) message += fmt::format(" [known: {}]", result.known);
  const std::vector<std::string_view> lines = shader::SplitLines(text);
  if (judgement.line >= 1 && judgement.line <= lines.size()) {
    message += fmt::format("\n{:5} | {}", judgement.line, Printable(lines[judgement.line - 1]));
  }
  for (const std::string_view line : shader::SplitLines(judgement.detail))
    message += "\n  " + Printable(line);
  return message;
}

}  // namespace wavediff::harness
