// Preprocessed GLSL as tokens.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace wavediff::glsl {

struct Token {
  enum class Kind : uint8_t { kWord, kNumber, kPunctuation, kDirective, kEnd };
  Kind kind = Kind::kEnd;
  std::string_view text;  // Of a directive, the rest of its line after the '#'.
};

// Comments are skipped, and the last token is kEnd. Nothing if a character has no place in GLSL.
std::optional<std::vector<Token>> Tokenize(std::string_view text);

// Whether the text has macros, conditionals or continued lines.
bool NeedsPreprocessing(std::string_view text);

}  // namespace wavediff::glsl
