#include "shader/source/source.h"

#include <fmt/format.h>

#include <cstring>

#include "base/errors.h"
#include "base/text.h"
#include "shader/reflection.h"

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
  if (source.bytes.empty() || source.bytes.size() % sizeof(uint32_t) != 0)
    throw base::BadInput(0, "this is not a SPIR-V module, or it is truncated");
  std::vector<uint32_t> words(source.bytes.size() / sizeof(uint32_t));
  std::memcpy(words.data(), source.bytes.data(), source.bytes.size());
  if (const std::optional<std::string> complaint = ValidateSpirv(words, /*checks_layouts=*/true))
    throw base::BadInput(0, fmt::format("invalid SPIR-V: {}", base::Trim(*complaint)));
  return Specialize(std::move(words), source.specializations);
}

std::vector<uint32_t> Build(const Source& source, Language language, LegacyShader& linkage) {
  switch (language) {
    case Language::kSpirv: return ReadSpirv(source);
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
  return module;
}

}  // namespace wavediff::shader
