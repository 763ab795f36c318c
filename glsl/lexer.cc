#include "glsl/lexer.h"

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace wavediff::glsl {
namespace {

bool IsDigit(char c) { return c >= '0' && c <= '9'; }
bool IsLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool IsSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

size_t WordLength(std::string_view rest) {
  size_t n = 1;
  while (n < rest.size() && (IsLetter(rest[n]) || IsDigit(rest[n]))) ++n;
  return n;
}

size_t NumberLength(std::string_view rest) {
  if (rest.starts_with("0x") || rest.starts_with("0X")) return WordLength(rest);
  size_t n = 1;
  for (; n < rest.size(); ++n) {
    const char c = rest[n];
    const bool is_exponent_sign = (c == '+' || c == '-') && (rest[n - 1] | 0x20) == 'e';
    if (!IsLetter(c) && !IsDigit(c) && c != '.' && !is_exponent_sign) break;
  }
  return n;
}

// 0 if `rest` does not start with any.
size_t PunctuationLength(std::string_view rest) {
  const char first = rest[0];
  if (std::string_view("()[]{};,.?:~").find(first) != std::string_view::npos) return 1;
  if (std::string_view("+-*/%<>=!&|^").find(first) == std::string_view::npos) return 0;
  if (rest.starts_with("<<=") || rest.starts_with(">>=")) return 3;
  if (rest.size() == 1) return 1;
  const bool doubles = std::string_view("+-<>&|^").find(first) != std::string_view::npos;
  return rest[1] == '=' || (doubles && rest[1] == first) ? 2 : 1;
}

}  // namespace

std::vector<Token> Tokenize(std::string_view text) {
  std::vector<Token> tokens;
  tokens.reserve(text.size() / 3);
  bool in_directive = false;
  const auto take = [&](Token::Kind kind, size_t length) {
    tokens.push_back({kind, in_directive, text.substr(0, length)});
    text.remove_prefix(length);
  };
  while (!text.empty()) {
    if (IsSpace(text[0]) || text.starts_with("\\\n")) {
      in_directive &= text[0] != '\n';
      text.remove_prefix(text[0] == '\\' ? 2 : 1);
    } else if (IsLetter(text[0])) {
      take(Token::Kind::kWord, WordLength(text));
    } else if (IsDigit(text[0]) || (text[0] == '.' && text.size() > 1 && IsDigit(text[1]))) {
      take(Token::Kind::kNumber, NumberLength(text));
    } else if (text.starts_with("//")) {
      text.remove_prefix(std::min(text.find('\n'), text.size()));
    } else if (text.starts_with("/*")) {
      const size_t end = text.find("*/", 2);
      end == std::string_view::npos ? take(Token::Kind::kStray, text.size())
                                    : text.remove_prefix(end + 2);
    } else if (text[0] == '#' && !std::exchange(in_directive, true)) {
      take(Token::Kind::kDirective, 1);
    } else {
      const size_t length = PunctuationLength(text);
      take(length == 0 ? Token::Kind::kStray : Token::Kind::kPunctuation,
           std::max<size_t>(length, 1));
    }
  }
  return tokens;
}

bool NeedsPreprocessing(std::string_view text) {
  if (text.find("\\\n") != std::string_view::npos || text.find("__") != std::string_view::npos) {
    return true;
  }
  for (const std::string_view line : base::SplitLines(text)) {
    const std::string_view trimmed = base::Trim(line);
    if (trimmed.starts_with("//") || trimmed.find('#') == std::string_view::npos) continue;
    if (!trimmed.starts_with("#version") && !trimmed.starts_with("#extension")) return true;
  }
  return false;
}

}  // namespace wavediff::glsl
