// OpenGL-style GLSL: old versions, loose uniforms, gl_FragColor, no locations or bindings.
//
// The text is rewritten to GLSL 4.50 and compiled under glslang's relaxed Vulkan rules. Lines, in
// errors and in the SPIR-V, are those of the original text.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shader/frontend.h"
#include "shader/interface.h"

namespace wavediff::shader {

// The block that holds the loose uniforms, and the start of the name of each block of counters.
inline constexpr std::string_view kDefaultUniformBlock = "gl_DefaultUniformBlock";
inline constexpr std::string_view kAtomicCounterBlock = "gl_AtomicCounterBlock_";

struct UniformInitializer {
  std::string name;
  std::vector<uint32_t> words;  // Flattened.
};

struct LegacyShader {
  // No two variables share a location, and every resource has a binding of its own in set 0.
  std::vector<uint32_t> words;
  // For each of those bindings, the number that the source gives it, if it gives one.
  std::vector<std::optional<uint32_t>> source_bindings;
  // The inputs and outputs whose location the source gives.
  std::vector<Id> located;
  std::vector<UniformInitializer> initializers;
  // The layout qualifiers of gl_FragCoord. They are the rasteriser's to honour.
  bool origin_upper_left = false;
  bool pixel_center_integer = false;
};

// `linked` are more compilation units of the same stage. Throws BadInput or Unsupported.
LegacyShader CompileLegacyGlsl(std::string_view text, Stage stage,
                               std::span<const std::string> linked = {},
                               std::span<const Specialization> specializations = {});

// What the source calls a variable or member of the SPIR-V, such as "gl_FragColor".
std::string_view SourceName(std::string_view name);

}  // namespace wavediff::shader
