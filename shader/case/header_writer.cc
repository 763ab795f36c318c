// Prints the case header.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/text.h"
#include "shader/case/header.h"
#include "shader/case/header_syntax.h"

namespace wavediff::shader {
namespace {

using namespace header_syntax;

// A line end or a backslash in a value would carry the comment on, or end it.
void AddLine(std::string& text, std::string_view key, std::string value) {
  std::ranges::replace_if(
      value, [](char c) { return c == '\\' || static_cast<uint8_t>(c) < ' '; }, '?');
  text += fmt::format("// {}: {}\n", key, value);
}

std::string BindingText(const Binding& binding) {
  return binding.element == 0
             ? fmt::format("{}.{}", binding.set, binding.binding)
             : fmt::format("{}.{}.{}", binding.set, binding.binding, binding.element);
}

std::string WordText(StoredWord word) {
  if (const auto value = std::bit_cast<float>(word.bits); word.is_float && std::isfinite(value)) {
    const std::string text = fmt::format("{}", value);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
  }
  const auto value = static_cast<int32_t>(word.bits);
  return value > -0x10000 && value < 0x10000 ? fmt::format("{}", value)
                                             : fmt::format("{:#x}", word.bits);
}

void AddValues(std::string& text, const StoredValues& values) {
  std::string key(kStoredKinds[static_cast<size_t>(values.kind)]);
  if (values.kind == StoredKind::kBuffer || values.kind >= StoredKind::kTexture) {
    key += " " + BindingText(values.binding);
  }
  if (values.kind != StoredKind::kContents) key += fmt::format(" {}", values.at);
  if (values.kind == StoredKind::kInput) key += fmt::format(" {}", values.component);
  std::string words;
  for (auto word = values.words.begin(); word != values.words.end();) {
    const auto is_other = [&](StoredWord other) { return other != *word; };
    const auto run = std::find_if(word, values.words.end(), is_other) - word;
    words += (words.empty() ? "" : " ") + WordText(*word);
    constexpr ptrdiff_t kLongRun = 8;
    if (run >= kLongRun) words += fmt::format("*{}", run);
    word += run >= kLongRun ? run : 1;
  }
  AddLine(text, key, words);
}

void AddInputs(std::string& text, const InputRecipe& inputs) {
  for (size_t i = 0; i < inputs.sets.size();) {
    const Pattern pattern = inputs.sets[i].pattern;
    std::string value(kPatterns[static_cast<size_t>(pattern)]);
    for (; i < inputs.sets.size() && inputs.sets[i].pattern == pattern; ++i) {
      value += fmt::format(" {}", inputs.sets[i].seed);
    }
    AddLine(text, "inputs", value);
  }
  if (inputs.fits_buffers) AddLine(text, "buffers", "fitted");
  if (inputs.live) AddLine(text, "live", fmt::format("{:#018x}", inputs.live->bits()));
  if (const auto& count = inputs.workgroups) {
    AddLine(text, "workgroups", fmt::format("{} {} {}", (*count)[0], (*count)[1], (*count)[2]));
  }
  for (const StoredValues& values : inputs.values) AddValues(text, values);
  for (const StoredSampler& sampler : inputs.samplers) {
    AddLine(text, "sampler " + BindingText(sampler.binding),
            fmt::format("{} {} {}", kFilters[static_cast<size_t>(sampler.filter)],
                        kMipFilters[static_cast<size_t>(sampler.mip)],
                        kWraps[static_cast<size_t>(sampler.wrap)]));
  }
}

}  // namespace

std::string WithHeader(const CaseHeader& header, std::string_view text) {
  std::string result = fmt::format("// {} {}\n", kOpening, kCaseFormatVersion);
  AddLine(result, "stage", std::string(StageName(header.stage)));
  if (header.language != Language::kGlsl)
    AddLine(result, "language", std::string(kLanguages[static_cast<size_t>(header.language)]));
  if (!header.entry.empty()) AddLine(result, "entry", header.entry);
  for (const Specialization& value : header.specializations)
    AddLine(result, fmt::format("spec {}", value.constant_id), value.text);
  AddInputs(result, header.inputs);
  std::string state;
  for (const auto& [name, member] : kStates) {
    if (header.state.*member) state.append(state.empty() ? "" : " ").append(name);
  }
  if (!state.empty()) AddLine(result, "state", state);
  if (header.parts) AddLine(result, "parts", "yes");
  if (header.register_limit != 0)
    AddLine(result, "register-limit", std::to_string(header.register_limit));
  if (header.spelling) AddLine(result, "spelling", std::to_string(*header.spelling));
  if (!header.pipeline.empty()) AddLine(result, "pipeline", header.pipeline);
  const auto add_record = [&](std::string_view key, const std::string& value) {
    AddLine(result, (key[0] == '-' ? header.finding.tool : "") + std::string(key), value);
  };
  for (const std::string& argument : header.finding.tool_args) add_record(kToolArgument, argument);
  for (const auto& [key, member] : kRecords) {
    if (!(header.finding.*member).empty()) add_record(key, header.finding.*member);
  }
  result += fmt::format("// {}\n", kClosing);
  if (header.language != Language::kSpirvText) return result + WithoutHeader(text);
  std::string for_spirv;
  for (const std::string_view line : base::SplitLines(base::Trim(result)))
    for_spirv += fmt::format(";{}\n", line.substr(2));
  return for_spirv + WithoutHeader(text);
}

}  // namespace wavediff::shader
