#include "conform/script/reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include "base/errors.h"
#include "base/text.h"

namespace wavediff::conform {
namespace {

void AppendWords(std::string_view text, std::string_view separators,
                 std::vector<std::string_view>& words) {
  size_t start = 0;
  for (size_t at = 0; at <= text.size(); ++at) {
    if (at < text.size() && static_cast<uint8_t>(text[at]) > ' ' &&
        separators.find(text[at]) == std::string_view::npos) {
      continue;
    }
    if (at > start) words.push_back(text.substr(start, at - start));
    start = at + 1;
  }
}

bool IsHex(std::string_view word) { return word.starts_with("0x") || word.starts_with("0X"); }

std::optional<double> ParseFloat(std::string_view word, bool suffix) {
  const std::string text(word);
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  if (end == text.c_str() || (*end != '\0' && !suffix)) return std::nullopt;
  return value;
}

// Every 64-bit integer of either sign is exact in the result.
std::optional<long double> ParseInteger(std::string_view word, bool suffix) {
  std::string_view digits = word;
  if (word.starts_with('-') || word.starts_with('+')) digits.remove_prefix(1);
  const bool hex = IsHex(digits);
  uint64_t magnitude = 0;
  const auto [end, error] =
      std::from_chars(digits.begin() + (hex ? 2 : 0), digits.end(), magnitude, hex ? 16 : 10);
  if (error == std::errc() && (end == digits.end() || suffix)) {
    return word.starts_with('-') ? -static_cast<long double>(magnitude) : magnitude;
  }
  const std::optional<double> value = ParseFloat(word, false);
  if (value && *value == std::floor(*value)) return *value;
  return std::nullopt;
}

}  // namespace

std::string Quoted(std::string_view word) {
  constexpr size_t kLongest = 60;
  return fmt::format("'{}{}'", word.substr(0, kLongest), word.size() > kLongest ? "..." : "");
}

bool Words::AtNumber() const {
  std::string_view word = Peek();
  if (word.ends_with('%')) word.remove_suffix(1);
  return ParseFloat(word, false).has_value();
}

bool Words::Accept(std::string_view phrase) {
  size_t at = next_;
  for (; !phrase.empty(); ++at) {
    const std::string_view word = phrase.substr(0, phrase.find(' '));
    if (at == words_.size() || words_[at] != word) return false;
    phrase.remove_prefix(std::min(word.size() + 1, phrase.size()));
  }
  next_ = at;
  return true;
}

std::string_view Words::AcceptAny(std::span<const std::string_view> phrases) {
  for (const std::string_view phrase : phrases) {
    if (Accept(phrase)) return phrase;
  }
  return {};
}

void Words::Expect(std::string_view phrase) {
  if (!Accept(phrase)) FailExpected(Quoted(phrase));
}

void Words::ExpectEnd() const {
  if (!empty()) FailExpected("the end of the line");
}

std::string_view Words::Take(std::string_view what) {
  if (empty()) FailExpected(what);
  return words_[next_++];
}

uint32_t Words::Uint(std::string_view what, uint32_t low, uint32_t high) {
  const std::optional<long double> value = ParseInteger(Peek(), syntax_.number_suffixes);
  if (!value) FailExpected(what);
  if (*value < low || *value > high) {
    FailExpected(fmt::format("{} within the limits of {} and {}", what, low, high));
  }
  ++next_;
  return static_cast<uint32_t>(*value);
}

double Words::Float(std::string_view what) {
  if (syntax_.hex_floats_are_bits && IsHex(Peek())) return raster::DecodeFloat(Number({}), 32);
  const std::optional<double> value = ParseFloat(Peek(), syntax_.number_suffixes);
  if (!value) FailExpected(what);
  ++next_;
  return *value;
}

uint64_t Words::Number(NumberType type) {
  const int bits = type.bytes * 8;
  if (type.kind == NumberKind::kFloat && !(syntax_.hex_floats_are_bits && IsHex(Peek()))) {
    return raster::EncodeFloat(Float("a number"), bits);
  }
  const std::optional<long double> value = ParseInteger(Peek(), syntax_.number_suffixes);
  if (!value) FailExpected("an integer");
  const long double span = std::ldexp(1.0L, bits);
  if (*value >= span || *value < -span / 2) FailExpected(fmt::format("a {}-bit integer", bits));
  ++next_;
  return static_cast<uint64_t>(*value < 0 ? *value + span : *value);
}

Tolerance Words::TakeTolerance() {
  std::string_view word = Peek();
  const bool percent = word.ends_with('%');
  word.remove_suffix(percent ? 1 : 0);
  const std::optional<double> amount = ParseFloat(word, syntax_.number_suffixes);
  if (!amount || !(*amount >= 0)) FailExpected("a tolerance");
  ++next_;
  return {*amount, percent || Accept("%")};
}

Values Words::TakeValues(const Layout& layout) {
  Values values{.layout = layout};
  while (!empty() || values.codes.empty() || values.codes.size() % layout.fields.size() != 0) {
    values.codes.push_back(Number(values.field(values.codes.size()).type));
  }
  return values;
}

size_t Words::Choice(std::string_view what, std::initializer_list<std::string_view> names) {
  const auto* found = std::ranges::find(names, Peek());
  if (found == names.end()) {
    std::string list;
    for (const std::string_view name : names) (list += list.empty() ? "" : ", ") += name;
    FailExpected(fmt::format("{} ({})", what, list));
  }
  ++next_;
  return found - names.begin();
}

Words Words::Split(std::string_view what, std::string_view separators) {
  std::vector<std::string_view> parts;
  AppendWords(Take(what), separators, parts);
  return {std::move(parts), line_, syntax_};
}

void Words::Fail(const std::string& cause) const { throw base::BadInput(line_, cause); }

void Words::FailExpected(std::string_view what) const {
  Fail(fmt::format("expected {}, but found {}", what, empty() ? "no more" : Quoted(Peek())));
}

void Words::Lack(std::string_view feature) const {
  throw base::Unsupported(std::string(feature), line_);
}

std::optional<Words> LineReader::Next() {
  std::vector<std::string_view> words;
  uint32_t first_line = 0;
  while (next_ < lines_.size()) {
    std::string_view text = lines_[next_++];
    characters_ += text.size() + 1;
    if (words.empty()) first_line = line();
    text = base::Trim(text.substr(0, text.find('#')));
    const bool continues = text.ends_with('\\');
    AppendWords(text.substr(0, text.size() - (continues ? 1 : 0)), syntax_.separators, words);
    if (!continues && !words.empty()) break;
  }
  if (words.empty()) return std::nullopt;
  return Words(std::move(words), first_line, syntax_);
}

std::optional<Words> LineReader::NextInBlock(const Words& opening) {
  std::optional<Words> words = Next();
  if (!words) opening.Fail("this block has no END");
  if (!words->Accept("END")) return words;
  words->ExpectEnd();
  return std::nullopt;
}

std::string LineReader::TakeRawBlock(const Words& opening) {
  std::string text;
  while (next_ < lines_.size()) {
    const std::string_view raw = lines_[next_++];
    if (base::Trim(raw.substr(0, raw.find('#'))) == "END") return text;
    (text += raw) += '\n';
  }
  opening.Fail("this block has no END");
}

}  // namespace wavediff::conform
