// Finds global declarations in text that may have macros, and so cannot be parsed.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "glsl/lexer.h"

namespace wavediff::glsl::legacy {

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
