// Random shaders that are valid and, on seeded inputs, free of undefined behaviour.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "shader/features.h"
#include "shader/lanes.h"
#include "shader/stage.h"

namespace wavediff::fuzz {

using shader::Features;

struct GeneratorOptions {
  shader::Stage stage = shader::Stage::kFragment;
  Features features;
  int size_percent = 100;                    // At 100 the median shader has about 50 statements.
  int min_wave_size = shader::kMaxWaveSize;  // The shader is defined at this size and above.
  // If set, the shader's own seed gives only its mix of features, and this one all the rest.
  std::optional<uint64_t> body_seed = std::nullopt;
};

// GLSL text that starts with #version. The same seed and options always give the same text.
std::string GenerateShader(uint64_t seed, const GeneratorOptions& options);

}  // namespace wavediff::fuzz
