#include "backend/llvm/emit/writer.h"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <utility>

namespace wavediff::backend::llvm {

std::string Term::Typed() const { return std::string(type).append(" ").append(name); }

Term Int(uint32_t value) { return {kI32, std::to_string(static_cast<int32_t>(value))}; }

Term Flag(bool value) { return {kI1, value ? "true" : "false"}; }

Term FloatBits(uint32_t bits) {
  // Every version reads these two forms, but a decimal only if it is exact.
  const double value = std::bit_cast<float>(bits);
  std::string decimal = fmt::format("{:.6e}", value);
  if (std::isfinite(value) && std::strtod(decimal.c_str(), nullptr) == value)
    return {kFloat, std::move(decimal)};
  return {kFloat, fmt::format("bitcast ({} to float)", Int(bits).Typed())};
}

Term Undefined(std::string_view type) { return {type, "undef"}; }

std::string_view VectorType(std::string_view element, size_t count) {
  static constexpr std::array<std::string_view, 4> kInts = {kI32, "<2 x i32>", "<3 x i32>",
                                                            "<4 x i32>"};
  static constexpr std::array<std::string_view, 4> kFloats = {kFloat, "<2 x float>", "<3 x float>",
                                                              "<4 x float>"};
  if (count == 1) return element;
  if (element == kHalf) return "<2 x half>";
  return element == kFloat ? kFloats[count - 1] : element == kI32 ? kInts[count - 1] : "<2 x i16>";
}

std::string_view ScalarType(uint32_t bits, bool is_float) {
  if (is_float) return bits == 16 ? kHalf : bits == 32 ? kFloat : kDouble;
  return bits == 8 ? "i8" : bits == 16 ? "i16" : bits == 32 ? kI32 : kI64;
}

bool IsFloat(std::string_view type) { return !ElementType(type).starts_with('i'); }

std::string_view ElementType(std::string_view type) {
  return type.starts_with('<') ? type.substr(5, type.size() - 6) : type;
}

std::string Mangled(std::string_view type) {
  std::string_view element = ElementType(type);
  if (IsFloat(element)) element = element == kHalf ? "f16" : element == kFloat ? "f32" : "f64";
  return type.starts_with('<') ? fmt::format("v{}{}", type[1], element) : std::string(element);
}

std::string Writer::Take() { return std::exchange(text_, {}); }

std::string Writer::StartScope(std::string_view function) {
  if (!module_.with_lines) return "";
  scope_ = kFirstLocationNode + module_.locations.size();
  module_.locations.push_back(
      fmt::format("distinct !DISubprogram(name: \"{}\", file: !3, type: !4, unit: !2, "
                  "spFlags: DISPFlagDefinition)",
                  function));
  line_ = ~0U;
  SetLine(0);
  return fmt::format(" !dbg !{}", scope_);
}

void Writer::SetLine(uint32_t line) {
  if (!module_.with_lines || line == std::exchange(line_, line)) return;
  location_ = fmt::format(", !dbg !{}", kFirstLocationNode + module_.locations.size());
  module_.locations.push_back(fmt::format("!DILocation(line: {}, scope: !{})", line, scope_));
}

void Writer::Label(std::string_view name) { text_.append(name).append(":\n"); }

Term Writer::Emit(std::string_view type, std::string_view text) {
  Term result{type, ""};
  text_ += "  ";
  if (type != kVoid) {
    result.name = fmt::format("%t{}", next_name_++);
    text_.append(result.name).append(" = ");
  }
  text_.append(text).append(location_).push_back('\n');
  return result;
}

Term Writer::Binary(std::string_view op, const Term& x, const Term& y) {
  return Emit(x.type, fmt::format("{} {} {}, {}", op, x.type, x.name, y.name));
}

Term Writer::Compare(std::string_view op, const Term& x, const Term& y) {
  return Emit(kI1, fmt::format("{}cmp {} {} {}, {}", IsFloat(x.type) ? 'f' : 'i', op, x.type,
                               x.name, y.name));
}

Term Writer::Select(const Term& condition, const Term& x, const Term& y) {
  return Emit(x.type, fmt::format("select i1 {}, {}, {}", condition.name, x.Typed(), y.Typed()));
}

Term Writer::Cast(std::string_view op, const Term& x, std::string_view type) {
  return Emit(type, fmt::format("{} {} {} to {}", op, x.type, x.name, type));
}

Term Writer::As(const Term& x, std::string_view type) {
  return x.type == type ? x : Cast("bitcast", x, type);
}

Term Writer::Freeze(const Term& x) { return Emit(x.type, "freeze " + x.Typed()); }

Term Writer::Element(const Term& vector, uint32_t index) {
  if (!vector.type.starts_with('<')) return vector;
  return Emit(ElementType(vector.type),
              fmt::format("extractelement {}, i32 {}", vector.Typed(), index));
}

Term Writer::Vector(std::span<const Term> elements) {
  if (elements.size() == 1) return elements[0];
  Term vector = Undefined(VectorType(elements[0].type, elements.size()));
  for (size_t i = 0; i < elements.size(); ++i) {
    vector = Emit(vector.type, fmt::format("insertelement {}, {}, i32 {}", vector.Typed(),
                                           elements[i].Typed(), i));
  }
  return vector;
}

Term Writer::Call(std::string_view type, std::string_view intrinsic,
                  const std::vector<Term>& arguments, std::string_view attributes) {
  std::string types;
  std::string values;
  for (const Term& argument : arguments) {
    const std::string_view separator = types.empty() ? "" : ", ";
    types.append(separator).append(argument.type);
    values.append(separator).append(argument.type).append(" ").append(argument.name);
  }
  module_.declarations.insert(fmt::format("declare {} @llvm.{}({})\n", type, intrinsic, types));
  return Emit(type, fmt::format("call {} @llvm.{}({}){}", type, intrinsic, values, attributes));
}

Term Writer::Opaque(const Term& x, char register_class) {
  return Emit(x.type, fmt::format(R"(call {} asm sideeffect "; {}", "={},0"({}) convergent)",
                                  x.type, next_name_, register_class, x.Typed()));
}

Term Writer::Pinned(const Term& x, char register_class) {
  Emit(kVoid, fmt::format(R"(call void asm sideeffect "", "{}"({}))", register_class, x.Typed()));
  return x;
}

}  // namespace wavediff::backend::llvm
