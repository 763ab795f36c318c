#include "conform/junit.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <vector>

namespace wavediff::conform {
namespace {

// The length of the well-formed UTF-8 sequence, of a character that XML allows, that begins the
// text; 0 if there is none.
size_t CharacterLength(std::string_view text) {
  const auto first = static_cast<uint8_t>(text[0]);
  if (first < 0x80) return first >= ' ' ? 1 : 0;
  const size_t length = std::countl_one(first);
  if (length < 2 || length > 4 || length > text.size()) return 0;
  uint32_t code = first & (0x7f >> length);
  for (const char c : text.substr(1, length - 1)) {
    if ((c & 0xc0) != 0x80) return 0;
    code = code << 6 | (c & 0x3f);
  }
  constexpr uint32_t kLowest[] = {0, 0, 0x80, 0x800, 0x10000};
  const bool allowed =
      code < 0xd800 || (code >= 0xe000 && code < 0xfffe) || (code >= 0x10000 && code <= 0x10ffff);
  return allowed && code >= kLowest[length] ? length : 0;
}

std::string Escaped(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    const size_t length = CharacterLength(text);
    if (std::string_view("<>&\"\n").find(text[0]) != std::string_view::npos) {
      escaped += fmt::format("&#{};", static_cast<int>(text[0]));
    } else {
      escaped += length == 0 ? "?" : text.substr(0, length);
    }
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return escaped;
}

// Empty for a pass.
std::string_view ElementFor(const Record& record) {
  switch (record.outcome.result) {
    case Result::kPass: break;
    case Result::kSkip: return "skipped";
    case Result::kFail: return record.listed ? "skipped" : "failure";
    case Result::kError: return record.listed ? "skipped" : "error";
    case Result::kBroken: return "error";
  }
  return "";
}

std::string TestCase(const Record& record) {
  const std::string start = fmt::format(R"(    <testcase classname="{}" name="{}" time="{:.3f}")",
                                        record.chip, Escaped(record.file), record.seconds);
  const std::string_view element = ElementFor(record);
  if (element.empty()) return start + "/>\n";
  const std::string message =
      (record.listed && record.went_wrong() ? "known failure: " : "") + record.outcome.message;
  return fmt::format("{0}>\n      <{1} message=\"{2}\">{3}: {2}</{1}>\n    </testcase>\n", start,
                     element, Escaped(message), Escaped(record.Place()));
}

std::string TestSuite(std::span<const Record> records, std::string_view chip) {
  std::string cases;
  std::vector<std::string_view> elements;
  double seconds = 0;
  for (const Record& record : records) {
    if (record.chip != chip) continue;
    cases += TestCase(record);
    elements.push_back(ElementFor(record));
    seconds += record.seconds;
  }
  const auto count = [&](std::string_view element) {
    return std::ranges::count(elements, element);
  };
  return fmt::format(
      R"(  <testsuite name="{}" tests="{}" failures="{}" errors="{}" skipped="{}" time="{:.3f}">)"
      "\n{}  </testsuite>\n",
      chip, elements.size(), count("failure"), count("error"), count("skipped"), seconds, cases);
}

}  // namespace

std::string JunitReport(std::span<const Record> records) {
  std::string report =
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"wavediff conform\">\n";
  std::vector<std::string_view> chips;
  for (const Record& record : records) {
    if (std::ranges::count(chips, record.chip) != 0) continue;
    chips.push_back(record.chip);
    report += TestSuite(records, record.chip);
  }
  return report + "</testsuites>\n";
}

}  // namespace wavediff::conform
