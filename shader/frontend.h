// The calls of glslang and SPIRV-Tools. GLSL text is clean: see CleanText.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shader/stage.h"

namespace wavediff::shader {

struct Specialization {
  uint32_t constant_id = 0;
  uint32_t bits = 0;
};

struct FrontendOptions {
  // glslangValidator's -R --aml --amb: loose uniforms, and automatic locations and bindings.
  bool relaxed = false;
  std::vector<Specialization> specializations;
  std::vector<std::string> linked;  // More compilation units of the same stage.
};

// SPIR-V 1.3 for Vulkan 1.1, with line markers and with specialisation constants frozen.
// Throws BadInput with glslang's first error.
std::vector<uint32_t> CompileGlsl(std::string_view text, Stage stage,
                                  const FrontendOptions& options = {});

// The text after glslang's preprocessor: no comments or macros, only #version, #extension,
// #pragma and #line. Throws BadInput.
std::string PreprocessGlsl(std::string_view text, Stage stage);

// A valid module with its specialisation constants frozen. Throws Unsupported.
std::vector<uint32_t> Specialize(std::vector<uint32_t> words,
                                 std::span<const Specialization> specializations);

std::string DisassembleSpirv(std::span<const uint32_t> words);

// What SPIRV-Tools' validator objects to, if anything.
std::optional<std::string> ValidateSpirv(std::span<const uint32_t> words,
                                         bool checks_layouts = false);

}  // namespace wavediff::shader
