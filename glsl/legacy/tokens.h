// Just enough of GLSL's lexical structure to rename words and to find global declarations.
#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace wavediff::glsl::legacy {

struct Token {
  std::string_view text;  // A word, a number or one other character; a view of the source.
  bool in_directive = false;
};

// Without comments and white space.
std::vector<Token> Tokenize(std::string_view source);

// What a declaration outside functions says, as far as it shows before macros are expanded.
struct Declaration {
  std::vector<std::string_view> names;  // Of its variables, or of its block.
  const Token* uniform = nullptr;       // That keyword, if it has it.
  bool has_binding = false;
  bool has_location = false;
  bool has_initializer = false;
  bool is_output = false;
};

std::vector<Declaration> FindDeclarations(std::span<const Token> tokens);

}  // namespace wavediff::glsl::legacy
