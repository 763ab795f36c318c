#include "conform/script/parse.h"

#include "base/errors.h"
#include "base/text.h"
#include "conform/script/sections.h"

namespace wavediff::conform {
namespace {

bool RequiresOpenGl(std::span<const Section> sections) {
  for (Section section : sections) {
    if (!section.header.Accept("require")) continue;
    LineReader reader = section.Statements({.separators = "<>="});
    while (std::optional<Words> words = reader.Next()) {
      if (words->Accept("GL") || words->Accept("GLSL")) return true;
    }
  }
  return false;
}

}  // namespace

Script ParseScript(std::string_view bytes, std::string_view path) {
  const std::string text = base::CleanText(bytes);
  if (base::Trim(text).starts_with("#!amber")) return ParseAmber(text);
  const std::vector<std::string_view> lines = base::SplitLines(text);
  const std::vector<Section> sections = SplitSections(lines);
  if (sections.empty()) {
    throw base::BadInput(1, "this is not a script: it has neither '#!amber' nor a [section]");
  }
  if (RequiresOpenGl(sections)) return ParsePiglit(text);
  return ParseVkRunner(text, base::Lowered(path).ends_with(".vkscript") ? VkDefaults::kAmber
                                                                        : VkDefaults::kVkRunner);
}

bool HasScriptExtension(std::string_view any_case) {
  const std::string path = base::Lowered(any_case);
  return path.ends_with(".shader_test") || path.ends_with(".vk_shader_test") ||
         path.ends_with(".vkscript") || path.ends_with(".amber");
}

}  // namespace wavediff::conform
