// What the tests of the syntax tree, the generator, the mutator and the reducer share.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/errors.h"
#include "base/text.h"
#include "fuzz/generator/generator.h"
#include "glsl/usage.h"
#include "shader/frontend.h"
#include "shader/syntax.h"

namespace wavediff::fuzz {

using namespace glsl;

// The three stages in turn.
inline GeneratorOptions OptionsFor(uint64_t seed) {
  return {.stage = static_cast<shader::Stage>(seed % 3)};
}

// Empty if glslang takes the text.
inline std::string CompileError(std::string_view text, shader::Stage stage) {
  try {
    shader::CompileGlsl(text, stage);
    return "";
  } catch (const base::BadInput& error) {
    return std::to_string(error.line()) + ": " + error.what();
  }
}

inline bool Contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

struct WrittenShader {
  std::string text;
  shader::Stage stage;
};

inline std::vector<WrittenShader> RendererShaders() {
  std::vector<WrittenShader> shaders;
  for (const auto& entry : std::filesystem::directory_iterator("corpus/renderer")) {
    const auto stage = shader::StageNamed(entry.path().extension().string().substr(1));
    if (stage) shaders.push_back({base::ReadTextFile(entry.path().string()), *stage});
  }
  return shaders;
}

inline std::optional<int> StatementsIn(std::string_view text, shader::Stage stage) {
  const std::optional<Program> program = shader::ParseGlsl(text, stage);
  return program ? std::optional(CountStatements(*program)) : std::nullopt;
}

}  // namespace wavediff::fuzz
