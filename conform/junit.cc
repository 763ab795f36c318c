#include "conform/junit.h"

#include <fmt/format.h>

#include <pugixml.hpp>
#include <sstream>

#include "base/text.h"

namespace wavediff::conform {
namespace {

// File names and messages may hold any bytes.
std::string Valid(std::string_view text) { return base::ToUtf8(text, "UTF-8"); }

pugi::xml_node SuiteOf(pugi::xml_node suites, const std::string& chip) {
  pugi::xml_node suite = suites.find_child_by_attribute("name", chip.c_str());
  if (!suite.empty()) return suite;
  suite = suites.append_child("testsuite");
  suite.append_attribute("name") = chip.c_str();
  for (const char* total : {"tests", "failures", "errors", "skipped", "time"})
    suite.append_attribute(total) = 0;
  return suite;
}

void AddCase(const Record& record, pugi::xml_node suite) {
  const auto add = [&](const char* total, double amount) {
    suite.attribute(total).set_value(suite.attribute(total).as_double() + amount, 9);
  };
  add("tests", 1);
  add("time", record.seconds);
  pugi::xml_node test = suite.append_child("testcase");
  test.append_attribute("classname") = suite.attribute("name").value();
  test.append_attribute("name") = Valid(record.file).c_str();
  test.append_attribute("time") = fmt::format("{:.3f}", record.seconds).c_str();

  const Result result = record.outcome.result;
  if (result == Result::kPass) return;
  const bool is_known = record.listed && record.went_wrong() && result != Result::kBroken;
  const auto [element, total] = result == Result::kSkip || is_known
                                    ? std::pair("skipped", "skipped")
                                : result == Result::kFail ? std::pair("failure", "failures")
                                                          : std::pair("error", "errors");
  add(total, 1);
  const std::string message = Valid((is_known ? "known failure: " : "") + record.outcome.message);
  pugi::xml_node why = test.append_child(element);
  why.append_attribute("message") = message.c_str();
  why.text() = fmt::format("{}: {}", Valid(record.Place()), message).c_str();
}

}  // namespace

std::string JunitReport(std::span<const Record> records) {
  pugi::xml_document document;
  pugi::xml_node suites = document.append_child("testsuites");
  suites.append_attribute("name") = "wavediff conform";
  for (const Record& record : records) AddCase(record, SuiteOf(suites, record.label));
  std::ostringstream report;
  document.save(report, "  ", pugi::format_default | pugi::format_skip_control_chars);
  return std::move(report).str();
}

}  // namespace wavediff::conform
