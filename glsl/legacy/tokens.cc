#include "glsl/legacy/tokens.h"

#include <algorithm>
#include <cctype>
#include <utility>

namespace wavediff::glsl::legacy {
namespace {

bool IsWordCharacter(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

class DeclarationFinder {
 public:
  std::vector<Declaration> Find(std::span<const Token> tokens) {
    for (const Token& token : tokens) {
      if (token.in_directive) continue;
      ReadQualifier(token);
      ReadStructure(token.text);
      previous_ = token.text;
    }
    return std::move(found_);
  }

 private:
  void ReadQualifier(const Token& token) {
    if (in_layout_) {
      current_.has_binding |= token.text == "binding";
      current_.has_location |= token.text == "location";
      in_layout_ = token.text != ")";
    } else if (token.text == "layout") {
      in_layout_ = true;
    } else if (depth_ == 0 && token.text == "uniform") {
      current_.uniform = &token;
    } else if (depth_ == 0 && token.text == "out") {
      current_.is_output = true;
    }
  }

  void ReadStructure(std::string_view text) {
    if (text.size() != 1) return;
    const char c = text[0];
    if (depth_ == 0 && std::string_view(";,=[{").find(c) != std::string_view::npos) {
      if (!in_initializer_ && !previous_.empty() && IsWordCharacter(previous_[0])) {
        current_.names.push_back(previous_);
      }
      if (c == '{') in_function_ = previous_ == ")";
      if (c == '=') current_.has_initializer = in_initializer_ = true;
      if (c == ',' || c == ';') in_initializer_ = false;
      if (c == ';') found_.push_back(std::exchange(current_, {}));
    }
    if (c == '(' || c == '[' || c == '{') ++depth_;
    if ((c == ')' || c == ']' || c == '}') && depth_ > 0) --depth_;
    if (c == '}' && depth_ == 0 && std::exchange(in_function_, false)) current_ = {};
  }

  std::vector<Declaration> found_;
  Declaration current_;
  std::string_view previous_;
  size_t depth_ = 0;
  bool in_layout_ = false;
  bool in_initializer_ = false;
  bool in_function_ = false;
};

}  // namespace

std::vector<Token> Tokenize(std::string_view source) {
  std::vector<Token> tokens;
  bool in_directive = false;
  for (size_t at = 0; at < source.size();) {
    const std::string_view rest = source.substr(at);
    if (rest.starts_with("//")) {
      at = std::min(source.find('\n', at), source.size());
    } else if (rest.starts_with("/*")) {
      at = std::min(source.find("*/", at + 2), source.size()) + 2;
    } else if (rest.starts_with("\\\n")) {
      at += 2;
    } else if (std::isspace(static_cast<unsigned char>(rest[0])) != 0) {
      in_directive &= rest[0] != '\n';
      ++at;
    } else {
      const size_t word = std::ranges::find_if_not(rest, IsWordCharacter) - rest.begin();
      in_directive |= rest[0] == '#';
      tokens.push_back({rest.substr(0, std::max<size_t>(word, 1)), in_directive});
      at += tokens.back().text.size();
    }
  }
  return tokens;
}

std::vector<Declaration> FindDeclarations(std::span<const Token> tokens) {
  return DeclarationFinder().Find(tokens);
}

}  // namespace wavediff::glsl::legacy
