#include "conform/export/draft.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace wavediff::conform {

using shader::Scalar;

void Draft::Note(std::string note) {
  if (std::ranges::count(notes, note) == 0) notes.push_back(std::move(note));
}

void Draft::Attach(std::string_view stage, std::string_view name, std::string_view text) {
  declarations += fmt::format("SHADER {} {} GLSL TARGET_ENV spv1.3\n{}{}END\n\n", stage, name, text,
                              text.ends_with('\n') ? "" : "\n");
  pipeline += fmt::format("  ATTACH {}\n", name);
}

void Draft::AddBuffer(std::string_view name, Scalar scalar, uint32_t components,
                      std::span<const uint32_t> words) {
  const std::string_view number = scalar == Scalar::kFloat ? "float"
                                  : scalar == Scalar::kInt ? "int32"
                                                           : "uint32";
  declarations += fmt::format(
      "BUFFER {} DATA_TYPE {} DATA", name,
      components == 1 ? std::string(number) : fmt::format("vec{}<{}>", components, number));
  const size_t per_line = components == 3 ? 9 : 8;
  for (size_t i = 0; i < words.size(); ++i) {
    declarations += (i % per_line == 0 ? "\n  " : " ") + AmberNumber(words[i], scalar);
  }
  declarations += "\nEND\n\n";
}

std::string AmberNumber(uint32_t bits, Scalar scalar) {
  if (scalar == Scalar::kInt) return std::to_string(static_cast<int32_t>(bits));
  if (scalar != Scalar::kFloat)
    return bits < 0x10000 ? std::to_string(bits) : fmt::format("{:#x}", bits);
  // Amber takes a word for a float only if it has a point.
  std::string text = fmt::format("{}", std::bit_cast<float>(bits));
  if (text.find_first_of(".n") == std::string::npos)
    text.insert(std::min(text.find('e'), text.size()), ".0");
  return text;
}

std::string GlslType(Scalar scalar, uint32_t components) {
  const std::string_view name = scalar == Scalar::kFloat ? "float"
                                : scalar == Scalar::kInt ? "int"
                                                         : "uint";
  if (components == 1) return std::string(name);
  return fmt::format("{}vec{}", name.substr(0, scalar == Scalar::kFloat ? 0 : 1), components);
}

std::string_view ImageFormat(Scalar scalar) {
  if (scalar == Scalar::kFloat) return "R32G32B32A32_SFLOAT";
  return scalar == Scalar::kInt ? "R32G32B32A32_SINT" : "R32G32B32A32_UINT";
}

}  // namespace wavediff::conform
