#include "shader/source/source.h"

#include <fmt/format.h>

#include "base/errors.h"
#include "base/text.h"
#include "shader/reflection.h"
#include "shader/source/plain_form.h"
#include "shader/source/spirv.h"

namespace wavediff::shader {
namespace {

// Errors from linking have no line, and come after every other.
bool GotFurther(const base::BadInput& error, const base::BadInput& other) {
  const auto is_late = [](const base::BadInput& e) {
    return std::string_view(e.what()).starts_with("Linking");
  };
  if (std::string_view(error.what()) == other.what() || is_late(other)) return false;
  return is_late(error) || error.line() > other.line();
}

std::vector<uint32_t> ReadSpirv(const Source& source) {
  if (!source.linked.empty()) throw base::Unsupported("linking SPIR-V modules");
  const std::vector<uint32_t> words =
      source.language == Language::kSpirv ? ValidWords(source.bytes) : AssembleSpirv(source.bytes);
  return Specialize(WithOneEntryPoint(words, source.stage, source.entry), source.specializations);
}

std::vector<uint32_t> ReadHlsl(const Source& source) {
  std::vector<uint32_t> words =
      CompileHlsl(source.bytes, source.stage, source.entry.empty() ? "main" : source.entry);
  if (const std::optional<std::string> complaint = ValidateSpirv(words))
    throw base::Unsupported("glslang made invalid SPIR-V of this shader: " + *complaint);
  return Specialize(std::move(words), source.specializations);
}

std::vector<uint32_t> Build(const Source& source, Language language, LegacyShader& linkage) {
  switch (language) {
    case Language::kSpirv:
    case Language::kSpirvText: return ReadSpirv(source);
    case Language::kHlsl: return ReadHlsl(source);
    case Language::kVulkanGlsl:
      return CompileGlsl(source.bytes, source.stage,
                         {.specializations = source.specializations, .linked = source.linked});
    case Language::kOpenGlGlsl:
      linkage =
          CompileLegacyGlsl(source.bytes, source.stage, source.linked, source.specializations);
      return std::move(linkage.words);
    case Language::kGlsl: break;
  }
  try {
    return Build(source, Language::kVulkanGlsl, linkage);
  } catch (const base::BadInput& as_vulkan) {
    try {
      return Build(source, Language::kOpenGlGlsl, linkage);
    } catch (const base::BadInput& as_opengl) {
      throw base::BadInput(GotFurther(as_opengl, as_vulkan) ? as_opengl : as_vulkan);
    }
  }
}

}  // namespace

Module Load(const Source& source, LegacyShader* linkage) {
  LegacyShader unwanted;
  Module module(Build(source, source.language, linkage != nullptr ? *linkage : unwanted));
  if (module.stage() != source.stage) {
    throw base::BadInput(0, fmt::format("the module's stage is {}, not {}",
                                        StageName(module.stage()), StageName(source.stage)));
  }
  CheckAliasing(module);
  if (source.language == Language::kHlsl || source.language == Language::kSpirvText ||
      source.language == Language::kSpirv)
    return InPlainForm(std::move(module));
  if (!source.entry.empty() && source.entry != "main")
    throw base::BadInput(0, fmt::format("GLSL's entry point is main, not '{}'", source.entry));
  return module;
}

}  // namespace wavediff::shader
