#include "check/known.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"
#include "check/selection.h"

namespace wavediff::check {
namespace {

using base::BadInput;

bool IsRespelling(const backend::Driver& driver, std::string_view word) {
  return std::ranges::count(driver.Respellings(), word) != 0;
}

bool IsCure(const backend::Driver& driver, std::string_view word) {
  return driver.IsPortable(word) || IsRespelling(driver, word);
}

void RequireCure(std::string_view word) {
  std::vector<std::string_view> respellings;
  for (const backend::Driver* driver : backend::AllDrivers()) {
    if (IsCure(*driver, word)) return;
    std::ranges::copy(driver->Respellings(), std::back_inserter(respellings));
  }
  throw BadInput(0, fmt::format("'{}' is neither a code-generation option nor one of {}", word,
                                fmt::join(respellings, ", ")));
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
  } else if (key == "cured-by") {
    RequireCure(word);
    known.cured_by.emplace_back(word);
  } else {
    throw BadInput(
        0, fmt::format(
               "unknown key '{}'; the keys are why, compiler, {}, chip, verdict, suspect, rule, "
               "message, glsl, ir, asm and cured-by",
               key, fmt::join(Tools(), ", ")));
  }
}

void AddCondition(KnownFinding& known, std::string_view line) {
  const size_t colon = line.find(':');
  if (colon == std::string_view::npos) throw BadInput(0, "expected 'key: value' or '[name]'");
  const std::string_view key = base::Trim(line.substr(0, colon));
  const std::string_view value = base::Trim(line.substr(colon + 1));
  if (value.empty()) throw BadInput(0, fmt::format("'{}' has no value", key));
  if (key == "why") {
    known.why.append(known.why.empty() ? "" : " ").append(value);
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
  if (known.rules.empty() && known.in_message.empty() && known.in_assembly.empty() &&
      known.cured_by.empty()) {
    throw BadInput(
        line, fmt::format("[{}] would hide too much: give it a rule, message, asm or cured-by line",
                          known.name));
  }
}

// The header has the overrides in it already.
void SetHeader(const shader::CaseHeader& header, CheckRequest& request) {
  request.text = shader::WithHeader(header, request.text);
  request.overrides = {};
}

bool AnyIs(const std::vector<std::string>& choices, std::string_view value) {
  return choices.empty() || std::ranges::find(choices, value) != choices.end();
}

bool StartsWithSequence(std::span<const ListingLine> lines, std::string_view sequence) {
  constexpr std::string_view kNext = " ; ";
  for (const ListingLine& line : lines) {
    const size_t end = sequence.find(kNext);
    if (line.text.find(sequence.substr(0, end)) == std::string::npos) return false;
    if (end == std::string_view::npos) return true;
    sequence.remove_prefix(end + kNext.size());
  }
  return false;
}

}  // namespace

bool AllOccur(const std::vector<std::string>& pieces, std::string_view text) {
  return std::ranges::all_of(
      pieces, [&](const std::string& piece) { return text.find(piece) != std::string_view::npos; });
}

std::vector<KnownFinding> ParseKnownFindings(std::string_view text) {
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
      AddCondition(entries.back(), line);
    } catch (const BadInput& error) {
      throw BadInput(number, error.what());
    }
  }
  for (size_t i = 0; i < entries.size(); ++i) CheckComplete(entries[i], first_lines[i]);
  return entries;
}

bool QuotesVerifier(const KnownFinding& known) {
  return std::ranges::any_of(known.in_message, [](const std::string& piece) {
    return piece.starts_with("Bad machine code");
  });
}

bool MayCover(const KnownFinding& known, std::string_view glsl, const ChipResult& result) {
  const oracle::Judgement& judgement = result.judgement;
  const backend::Driver& driver = backend::DriverNamed(result.compiler);
  const std::string major_version = result.version.substr(0, result.version.find('.'));
  return AnyIs(known.compilers, driver.name) &&
         std::ranges::all_of(known.cured_by,
                             [&](const std::string& cure) { return IsCure(driver, cure); }) &&
         AnyIs(known.versions, fmt::format("{} {}", driver.tool, major_version)) &&
         AnyIs(known.chips, result.chip->name) && AnyIs(known.verdicts, Name(judgement.verdict)) &&
         AnyIs(known.suspects, Name(judgement.suspect)) && AnyIs(known.rules, judgement.rule) &&
         (QuotesVerifier(known) || AllOccur(known.in_message, judgement.detail)) &&
         AllOccur(known.in_glsl, glsl);
}

bool LiftRegisterLimit(const KnownFinding& known, const CompilerChoice& compiler,
                       CheckRequest& request) {
  shader::CaseHeader header = ResolveHeader(request);
  const auto respells = [&](const std::string& cure) {
    return IsRespelling(DriverOf(compiler), cure);
  };
  if (header.register_limit == 0 || std::ranges::none_of(known.cured_by, respells)) return false;
  header.register_limit = 0;
  SetHeader(header, request);
  return true;
}

bool ApplyCures(const KnownFinding& known, CompilerChoice& compiler, CheckRequest& request) {
  const shader::CaseHeader before = ResolveHeader(request);
  shader::CaseHeader header = before;
  const size_t arguments = compiler.arguments.size();
  for (const std::string& cure : known.cured_by) {
    if (IsRespelling(DriverOf(compiler), cure)) {
      header.spelling = DriverOf(compiler).Respelled(header.spelling.value_or(0), cure);
    } else if (std::ranges::count(compiler.arguments, cure) == 0) {
      compiler.arguments.push_back(cure);
    }
  }
  SetHeader(header, request);
  return header.spelling != before.spelling || compiler.arguments.size() != arguments;
}

bool AssemblyMatches(const KnownFinding& known, const std::vector<ListingLine>& listing) {
  return std::ranges::all_of(known.in_assembly, [&](const std::string& sequence) {
    for (size_t first = 0; first < listing.size(); ++first) {
      if (StartsWithSequence(std::span(listing).subspan(first), sequence)) return true;
    }
    return false;
  });
}

}  // namespace wavediff::check
