#include "glsl/legacy/declarations.h"

#include <utility>

namespace wavediff::glsl::legacy {
namespace {

class DeclarationFinder {
 public:
  std::vector<Declaration> Find(std::span<const Token> tokens) {
    for (const Token& token : tokens) {
      if (token.in_directive) continue;
      ReadQualifier(token);
      ReadStructure(token.text);
      previous_ = token;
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
      if (!in_initializer_ && previous_.kind == Token::Kind::kWord)
        current_.names.push_back(previous_.text);
      if (c == '{') in_function_ = previous_.text == ")";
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
  Token previous_;
  size_t depth_ = 0;
  bool in_layout_ = false;
  bool in_initializer_ = false;
  bool in_function_ = false;
};

}  // namespace

std::vector<Declaration> FindDeclarations(std::span<const Token> tokens) {
  return DeclarationFinder().Find(tokens);
}

}  // namespace wavediff::glsl::legacy
