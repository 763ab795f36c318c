#include "check/known.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <filesystem>

#include "base/errors.h"
#include "base/text.h"
#include "check/finding.h"
#include "check/selection.h"

namespace wavediff::check {
namespace {

using base::BadInput;

// Each rule that 0.1.0 had and that is gone, with one that now names its cause.
constexpr std::pair<std::string_view, std::string_view> kRenamedRules[] = {
    {"part-output-in-exact-mode", "operand-in-exact-mode"},
    {"quad-operation-in-exact-mode", "operand-in-exact-mode"},
    {"restore-leaves-whole-quad-mode", "operand-in-exact-mode"},
    {"restore-enters-whole-quad-mode", "helper-stores"},
    {"restore-enters-whole-quad-mode", "export-in-whole-quad-mode"},
    {"killed-lane-restored", "export-in-whole-quad-mode"},
    {"part-of-dead-quad", "derivative-in-divergent-flow"},
    {"divergent-address-taken-for-uniform", "one-lane-taken-for-all"},
    {"divergent-descriptor-without-waterfall", "one-lane-taken-for-all"},
    {"no-lanes-after-kill", "no-lanes-on"},
    {"no-lanes-in-exact-mode", "no-lanes-on"},
};

// A list may come from someone else, and must not make a compiler load or write a file.
std::string_view RequireCure(std::string_view word) {
  for (const backend::Driver* driver : backend::AllDrivers()) {
    if (driver->IsPortable(word) ||
        std::ranges::count(driver->Experiments(), word, &backend::Experiment::name) != 0)
      return word;
  }
  throw BadInput(0, fmt::format("'{}' is neither a code-generation option nor an experiment that "
                                "'wavediff blame' tries",
                                word));
}

std::string_view RequireProof(std::string_view word) {
  for (const backend::Driver* driver : backend::AllDrivers()) {
    for (const backend::Experiment& each : driver->Experiments()) {
      if (each.is_proof && each.name == word) return word;
    }
  }
  throw BadInput(0, fmt::format("'{}' is no experiment that proves a cause", word));
}

std::vector<std::string_view> Tools() {
  std::vector<std::string_view> tools;
  for (const backend::Driver* driver : backend::AllDrivers()) {
    if (!driver->tool.empty()) tools.push_back(driver->tool);
  }
  return tools;
}

void AddWord(KnownFinding& known, std::string_view key, std::string_view word) {
  if (key == "compiler") {
    known.compilers.emplace_back(backend::DriverNamed(word).name);
  } else if (std::ranges::count(Tools(), key) != 0) {
    known.versions.push_back(fmt::format("{} {}", key, word));
  } else if (key == "chip") {
    for (const isa::Chip* chip : ChipsNamed(word)) known.chips.emplace_back(chip->name);
  } else if (key == "verdict") {
    if (!oracle::VerdictNamed(word)) throw BadInput(0, fmt::format("unknown verdict '{}'", word));
    known.verdicts.emplace_back(word);
  } else if (key == "suspect") {
    if (!oracle::SuspectNamed(word)) throw BadInput(0, fmt::format("unknown suspect '{}'", word));
    known.suspects.emplace_back(word);
  } else if (key == "rule") {
    known.rules.emplace_back(word);
    for (const auto& [old, now] : kRenamedRules) {
      if (word == old) known.rules.emplace_back(now);
    }
  } else if (key == "witness") {
    known.witnesses.emplace_back(word);
  } else if (key == "cures") {
    known.cures.emplace_back(RequireCure(word));
  } else if (key == "proof") {
    known.proof = RequireProof(word);
  } else if (key == "cured-by") {
    known.cured_by.emplace_back(RequireCure(word));
  } else {
    throw BadInput(
        0, fmt::format(
               "unknown key '{}'; the keys are why, link, case, compiler, {}, "
               "chip, verdict, suspect, rule, "
               "witness, fixed-in, level, pass, cures, proof, message, glsl, ir, asm and cured-by",
               key, fmt::join(Tools(), ", ")));
  }
}

void ReadCase(KnownFinding& known, std::string_view path, const std::string& folder) {
  known.case_path = std::filesystem::path(folder) / path;
  try {
    known.case_text = base::ReadTextFile(known.case_path);
    if (ReadCaseHeader(known.case_text, shader::StageOfPath(path)).finding.chip.empty())
      throw BadInput(0, "it is no finding, since it names no chip");
  } catch (const BadInput& error) {
    throw BadInput(0, fmt::format("the case {}: {}", known.case_path, error.what()));
  }
}

void AddCondition(KnownFinding& known, std::string_view line, const std::string& folder) {
  const size_t colon = line.find(':');
  if (colon == std::string_view::npos) throw BadInput(0, "expected 'key: value' or '[name]'");
  const std::string_view key = base::Trim(line.substr(0, colon));
  const std::string_view value = base::Trim(line.substr(colon + 1));
  if (value.empty()) throw BadInput(0, fmt::format("'{}' has no value", key));
  if (key == "why") {
    known.why.append(known.why.empty() ? "" : " ").append(value);
  } else if (key == "link") {
    known.link = value;
  } else if (key == "case") {
    ReadCase(known, value, folder);
  } else if (key == "fixed-in") {
    const auto [end, error] = std::from_chars(value.begin(), value.end(), known.fixed_in);
    if (error != std::errc() || end != value.end() || known.fixed_in <= 0)
      throw BadInput(0, fmt::format("'{}' is no major version", value));
  } else if (key == "level") {
    known.level = value;
  } else if (key == "pass") {
    known.pass = value;
  } else if (key == "message") {
    known.in_message.emplace_back(value);
  } else if (key == "glsl") {
    known.in_glsl.emplace_back(value);
  } else if (key == "ir") {
    known.in_ir.emplace_back(value);
  } else if (key == "asm") {
    known.in_assembly.emplace_back(value);
  } else {
    for (const std::string_view word : base::SplitWords(value)) AddWord(known, key, word);
  }
}

void CheckComplete(const KnownFinding& known, uint32_t line) {
  if (known.why.empty()) throw BadInput(line, fmt::format("[{}] has no 'why:' line", known.name));
  if (known.case_path.empty() && known.rules.empty() && known.in_message.empty() &&
      known.in_assembly.empty() && known.cured_by.empty()) {
    throw BadInput(
        line,
        fmt::format("[{}] would hide too much: give it a case, with 'wavediff known'", known.name));
  }
}

}  // namespace

std::vector<KnownFinding> ParseKnownFindings(std::string_view text, const std::string& folder) {
  std::vector<KnownFinding> entries;
  std::vector<uint32_t> first_lines;
  uint32_t number = 0;
  for (const std::string_view raw : base::SplitLines(text)) {
    ++number;
    const std::string_view line = base::Trim(raw);
    if (line.empty() || line.starts_with('#')) continue;
    if (line.starts_with('[') && line.ends_with(']') && line.size() > 2) {
      entries.push_back({.name = std::string(line.substr(1, line.size() - 2))});
      first_lines.push_back(number);
      continue;
    }
    if (entries.empty()) throw BadInput(number, "expected '[name]', which begins an entry");
    try {
      AddCondition(entries.back(), line, folder);
    } catch (const BadInput& error) {
      throw BadInput(number, error.what());
    }
  }
  for (size_t i = 0; i < entries.size(); ++i) CheckComplete(entries[i], first_lines[i]);
  return entries;
}

std::vector<KnownFinding> ReadKnownFindings(const std::string& path) try {
  return ParseKnownFindings(base::ReadTextFile(path), std::filesystem::path(path).parent_path());
} catch (const BadInput& error) {
  throw BadInput(0, Located(path, error.line(), error.what()));
}

std::string EntryText(const KnownFinding& entry, const ChipResult& result, const Blame& blame) {
  std::string text = fmt::format("[{}]\n", entry.name);
  const auto add = [&text](std::string_view key, std::string_view value) {
    if (!value.empty()) text += fmt::format("{}: {}\n", key, value);
  };
  add("why", entry.why);
  add("link", entry.link);
  add("case", entry.case_path);
  if (entry.fixed_in != 0) add("fixed-in", std::to_string(entry.fixed_in));
  const auto experiments = backend::DriverNamed(result.compiler).Experiments();
  for (const backend::Experiment& each : experiments) {
    if (!each.is_proof || std::ranges::count(blame.cures, each.name) == 0) continue;
    add("proof", each.name);
    return text;
  }
  if (!result.judgement.is_unexplained) {
    add("rule", result.judgement.rule);
    add("witness", entry.witnesses.empty() ? result.witness : entry.witnesses.front());
  }
  if (result.pipeline.ends_with(kUnoptimised) && std::ranges::count(blame.cures, kOptimised) != 0)
    add("level", kUnoptimised);
  add("pass", blame.pass);
  // Another pipeline changes so much that its cure says nothing about a cause.
  std::vector<std::string_view> cures;
  for (const backend::Experiment& each : experiments) {
    if (result.judgement.is_unexplained && !each.is_pipeline &&
        std::ranges::count(blame.cures, each.name) != 0)
      cures.push_back(each.name);
  }
  add("cures", fmt::to_string(fmt::join(cures, " ")));
  return text;
}

}  // namespace wavediff::check
