// GLSL as tokens, before or after the preprocessor.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace wavediff::glsl {

struct Token {
  // kDirective is the '#' that opens one. kStray has no place in GLSL. Only a parser adds kEnd.
  enum class Kind : uint8_t { kWord, kNumber, kPunctuation, kDirective, kStray, kEnd };
  Kind kind = Kind::kEnd;
  bool in_directive = false;
  std::string_view text;  // A view of the source.
};

// Of any bytes, without comments and white space.
std::vector<Token> Tokenize(std::string_view text);

// Whether the text has macros, conditionals or continued lines.
bool NeedsPreprocessing(std::string_view text);

}  // namespace wavediff::glsl
