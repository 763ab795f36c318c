// What the tests of the syntax tree, the generator, the mutator and the reducer share.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "fuzz/generator/generator.h"
#include "shader/errors.h"
#include "shader/frontend.h"
#include "shader/text.h"

namespace wavediff::fuzz {

// The three stages in turn.
inline GeneratorOptions OptionsFor(uint64_t seed) {
  return {.stage = static_cast<shader::Stage>(seed % 3)};
}

// Empty if glslang takes the text.
inline std::string CompileError(std::string_view text, shader::Stage stage) {
  try {
    shader::CompileGlsl(text, stage);
    return "";
  } catch (const shader::BadInput& error) {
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
    if (stage) shaders.push_back({shader::ReadTextFile(entry.path().string()), *stage});
  }
  return shaders;
}

}  // namespace wavediff::fuzz
