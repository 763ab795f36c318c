// The calls of glslang and SPIRV-Tools. GLSL text is clean: see CleanText.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shader/stage.h"

namespace wavediff::shader {

// kGlsl is Vulkan's if the text is that, and OpenGL's otherwise. A case has one of the first three.
enum class Language : uint8_t { kGlsl, kHlsl, kSpirvText, kVulkanGlsl, kOpenGlGlsl, kSpirv };

struct Specialization {
  uint32_t constant_id = 0;
  uint32_t bits = 0;
  std::string text = {};  // If there is any, it is read by the constant's type, in place of `bits`.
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

// Legalised SPIR-V 1.3, with its specialisation constants still open. Throws BadInput.
std::vector<uint32_t> CompileHlsl(std::string_view text, Stage stage, const std::string& entry);

struct IncludedFile {
  std::string name;
  std::string text;
};
// Finds what the file `includer` asks for, if it can.
using FindInclude = std::function<std::optional<IncludedFile>(
    const std::string& wanted, const std::string& includer, bool is_quoted)>;

// As PreprocessGlsl, for HLSL too. Each #line in the result names a file. `defines` are lines of
// #define. An error's cause begins with the file and the line, if that is not `file`.
std::string Preprocess(const IncludedFile& file, Language language, Stage stage,
                       const std::string& defines, const FindInclude& find);

// A valid module with its specialisation constants frozen. Throws BadInput for a text that no
// constant takes, and Unsupported.
std::vector<uint32_t> Specialize(std::vector<uint32_t> words,
                                 std::span<const Specialization> specializations);

// A valid module without what no entry point needs, and with no groups of decorations.
std::vector<uint32_t> WithoutUnused(std::span<const uint32_t> words);

std::string DisassembleSpirv(std::span<const uint32_t> words);

// What SPIRV-Tools' validator objects to, if anything.
std::optional<std::string> ValidateSpirv(std::span<const uint32_t> words,
                                         bool checks_layouts = false);

}  // namespace wavediff::shader
