#include "conform/export/flatten_cubes.h"

#include <algorithm>
#include <vector>

#include "glsl/lexer.h"

namespace wavediff::conform {
namespace {

using glsl::Token;

constexpr std::string_view kCube = "Cube";

bool IsCubeType(const Token& token) {
  std::string_view word = token.text;
  if (word.starts_with('i') || word.starts_with('u')) word.remove_prefix(1);
  return word == "samplerCube" || word == "textureCube";
}

// How many arguments after the first are directions when the texture is a cube.
int DirectionsOf(std::string_view function) {
  if (function == "textureGrad") return 3;
  return function == "texture" || function == "textureLod" || function == "textureGather" ||
         function == "textureQueryLod";
}

// An open parenthesis.
struct Call {
  int directions = 0;
  int argument = 0;
  bool InDirection() const { return argument >= 1 && argument <= directions; }
};

}  // namespace

// vec2() keeps a 2D coordinate as it is, so it can go around the arguments of every sample.
std::string FlattenCubes(std::string_view text) {
  const std::vector<Token> tokens = glsl::Tokenize(text);
  if (std::ranges::none_of(tokens, IsCubeType)) return std::string(text);
  std::string result;
  std::vector<Call> calls;
  std::string_view previous = text.substr(0, 0);
  for (const Token& token : tokens) {
    const std::string_view word = token.text;
    const bool ends_argument = !calls.empty() && (word == "," || word == ")");
    result.append(previous.end(), word.begin());
    if (ends_argument && calls.back().InDirection()) result += ')';
    result += word;
    if (IsCubeType(token)) result.replace(result.size() - kCube.size(), kCube.size(), "2D");
    if (word == "(") {
      calls.push_back({DirectionsOf(previous)});
    } else if (ends_argument && word == ")") {
      calls.pop_back();
    } else if (ends_argument) {
      ++calls.back().argument;
      if (calls.back().InDirection()) result += " vec2(";
    }
    previous = word;
  }
  return result.append(previous.end(), text.end());
}

}  // namespace wavediff::conform
