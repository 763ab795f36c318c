#include "tests/oracle/opcode_cases.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <stdexcept>

#include "base/files.h"
#include "base/text.h"

namespace wavediff::oracle {
namespace {

using Pieces = std::vector<std::string_view>;

bool IsFloat(std::string_view number) {
  return number.find('.') != std::string_view::npos || number.ends_with("inf") || number == "nan";
}

std::vector<CaseValue> ValuesAt(std::string_view places, std::string_view texts) {
  const Pieces names = base::SplitWords(places);
  const Pieces words = base::SplitWords(texts);
  if (names.size() != words.size()) {
    throw std::runtime_error(fmt::format("`{}` does not fit `{}`", texts, places));
  }
  std::vector<CaseValue> values(names.size());
  for (size_t i = 0; i < names.size(); ++i) {
    const Pieces place = SplitAt(names[i], "@");
    values[i] = {std::string(place[0]), std::string(words[i])};
    if (place.size() > 1) values[i].lane = std::stoi(std::string(place[1]));
  }
  return values;
}

class TableReader {
 public:
  explicit TableReader(std::vector<OpcodeCase>& cases) : cases_(cases) {}

  void Read(std::string_view line, const std::string& where) {
    const Pieces words = base::SplitWords(line);
    if (words.empty() || words[0].starts_with('#')) return;
    const std::string_view rest = base::Trim(line).substr(words[0].size());
    if (words[0] == "with") {
      shared_ = SplitAt(rest, "|");
    } else if (words[0] == "form") {
      form_ = SplitAt(rest, " : ");
    } else {
      ReadRow(SplitAt(words[0], "/"), SplitAt(rest, "|"), where);
    }
  }

 private:
  void ReadRow(const Pieces& name, const Pieces& cells, const std::string& where) {
    if (form_.size() != 3 || form_[1].find("OP") == std::string_view::npos) {
      throw std::runtime_error("needs a form above it, of three parts and with OP in its code");
    }
    for (size_t i = 0; i < cells.size(); ++i) {
      const Pieces sides = SplitAt(cells[i], "=");
      if (sides.size() == 1 && cells.size() != shared_.size()) {
        throw std::runtime_error("needs as many cells as the `with` line above it");
      }
      cases_.push_back({.where = fmt::format("{}: cell {} of {}", where, i + 1, name[0]),
                        .opcode = std::string(name[0]),
                        .chips = std::string(name.size() > 1 ? name[1] : ""),
                        .code = std::string(form_[1]),
                        .operands = ValuesAt(form_[0], sides.size() > 1 ? sides[0] : shared_[i]),
                        .results = ValuesAt(form_[2], sides.back())});
      if (sides.back().find_first_not_of("? ") == std::string_view::npos) {
        throw std::runtime_error("has a cell that expects nothing");
      }
    }
  }

  std::vector<OpcodeCase>& cases_;
  Pieces form_;
  Pieces shared_;
};

}  // namespace

uint64_t CaseValue::Bits() const {
  const std::string number(SplitAt(text, "~")[0]);
  size_t used = 0;
  const uint64_t bits = IsFloat(number) ? std::bit_cast<uint32_t>(std::stof(number, &used))
                                        : std::stoull(number, &used, 0);
  if (used != number.size()) throw std::runtime_error(text + " is not a number");
  return bits;
}

void CaseValue::Expect(uint64_t actual, bool wide) const {
  if (text == "?") return;
  const auto as_float = [](uint64_t bits) {
    return std::bit_cast<float>(static_cast<uint32_t>(bits));
  };
  const uint64_t expected = wide ? Bits() : static_cast<uint32_t>(Bits());
  bool fits = text == "nan" ? std::isnan(as_float(actual)) : actual == expected;
  if (const Pieces parts = SplitAt(text, "~"); parts.size() > 1) {
    const double error = IsFloat(parts[0])
                             ? double{as_float(actual)} - as_float(expected)
                             : static_cast<double>(static_cast<int64_t>(actual - expected));
    fits = std::abs(error) <= std::stod(std::string(parts[1]));
  }
  EXPECT_TRUE(fits) << fmt::format("{} is {:#x} ({}), not {}", place, actual, as_float(actual),
                                   text);
}

std::string OpcodeCase::CodeWith(std::string_view mnemonic) const {
  return fmt::format("{}", fmt::join(SplitAt(code, "OP"), mnemonic));
}

std::vector<OpcodeCase> ReadOpcodeCases(const std::string& folder) {
  std::vector<OpcodeCase> cases;
  for (const std::string& path : base::FilesIn(folder)) {
    const std::string text = base::ReadTextFile(path);
    TableReader reader(cases);
    int number = 0;
    for (const std::string_view line : base::SplitLines(text)) {
      const std::string where = fmt::format("{}:{}", path, ++number);
      try {
        reader.Read(line, where);
      } catch (const std::exception& error) {
        throw std::runtime_error(where + ": " + error.what());
      }
    }
  }
  return cases;
}

std::vector<std::string_view> SplitAt(std::string_view text, std::string_view separator) {
  Pieces pieces;
  for (size_t at = 0; (at = text.find(separator)) != std::string_view::npos;) {
    pieces.push_back(text.substr(0, at));
    text.remove_prefix(at + separator.size());
  }
  pieces.push_back(text);
  return pieces;
}

}  // namespace wavediff::oracle
