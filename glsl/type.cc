#include "glsl/type.h"

#include <fmt/format.h>

#include <map>
#include <vector>

namespace wavediff::glsl {
namespace {

std::vector<Opaque> ListOpaques() {
  constexpr std::pair<std::string_view, Base> kPrefixes[] = {
      {"", Base::kFloat}, {"i", Base::kInt}, {"u", Base::kUint}};
  constexpr std::pair<std::string_view, int> kShapes[] = {{"2D", 2},
                                                          {"Cube", 2},
                                                          {"1D", 1},
                                                          {"3D", 3},
                                                          {"1DArray", 2},
                                                          {"2DArray", 3},
                                                          {"CubeArray", 3},
                                                          {"2DMS", 2},
                                                          {"2DMSArray", 3},
                                                          {"Buffer", 1},
                                                          {"1DShadow", 1},
                                                          {"2DShadow", 2},
                                                          {"CubeShadow", 2},
                                                          {"1DArrayShadow", 2},
                                                          {"2DArrayShadow", 3},
                                                          {"CubeArrayShadow", 3}};
  std::vector<Opaque> all = {{.name = "sampler"}, {.name = "samplerShadow"}};
  for (const auto& [shape, dimensions] : kShapes) {
    for (const std::string_view kind : {"sampler", "texture", "image"}) {
      for (const auto& [prefix, texel] : kPrefixes) {
        if (shape.ends_with("Shadow") && (kind != "sampler" || texel != Base::kFloat)) continue;
        all.push_back({fmt::format("{}{}{}", prefix, kind, shape), texel, shape, dimensions,
                       kind == "sampler", kind == "image"});
      }
    }
  }
  return all;
}

const std::vector<Opaque>& Opaques() {
  static const std::vector<Opaque> opaques = ListOpaques();
  return opaques;
}

// By Base.
constexpr std::string_view kScalarNames[] = {"void", "bool", "int", "uint", "float"};
constexpr std::string_view kVectorNames[] = {"", "bvec", "ivec", "uvec", "vec"};

// The keyword that states the width, as in "u16vec3".
std::string SizedKeyword(Type type) {
  const std::string_view scalar = kScalarNames[static_cast<int>(type.base)];
  if (type.rows == 1) return fmt::format("{}{}_t", scalar, type.bits);
  return fmt::format("{}{}vec{}", scalar[0], type.bits, type.rows);
}

std::map<std::string, Type, std::less<>> ListKeywords() {
  std::map<std::string, Type, std::less<>> types = {{"void", {}}};
  const auto add = [&](Type type) { types[KeywordOf(type)] = type; };
  for (int rows = 1; rows <= 4; ++rows) {
    add(Vector(Base::kBool, rows));
    for (const Base base : {Base::kInt, Base::kUint, Base::kFloat}) {
      for (int bits = base == Base::kFloat ? 16 : 8; bits <= 64; bits *= 2) {
        const Type type = Vector(base, rows, bits);
        add(type);
        types[SizedKeyword(type)] = type;
      }
    }
    for (int columns = 2; rows > 1 && columns <= 4; ++columns) {
      add(Matrix(columns, rows));
      types[fmt::format("mat{}x{}", columns, rows)] = Matrix(columns, rows);
    }
  }
  for (size_t id = 0; id < Opaques().size(); ++id)
    add({Base::kOpaque, 1, 1, static_cast<uint16_t>(id)});
  return types;
}

}  // namespace

Type ArrayOf(Type element, uint32_t size) {
  element.sizes = {size, element.sizes[0], element.sizes[1]};
  return element;
}

Type ElementOf(Type type) {
  if (type.IsArray()) {
    type.sizes = {type.sizes[1], type.sizes[2], 0};
  } else if (type.IsMatrix()) {
    type.columns = 1;
  } else {
    type.rows = 1;
  }
  return type;
}

uint32_t ElementCount(Type type) {
  if (type.IsArray()) return type.sizes[0];
  return type.IsMatrix() ? type.columns : type.rows;
}

const Opaque& OpaqueOf(Type type) { return Opaques()[type.id]; }

std::optional<Type> TypeNamed(std::string_view name) {
  static const auto types = ListKeywords();
  const auto found = types.find(name);
  return found == types.end() ? std::nullopt : std::optional(found->second);
}

std::string KeywordOf(Type type) {
  if (type.base == Base::kOpaque) return OpaqueOf(type).name;
  const char rows = static_cast<char>('0' + type.rows);
  if (type.base == Base::kFloat && type.bits == 64)
    return type.rows == 1 ? "double" : std::string("dvec") + rows;
  if (type.bits != 32) return SizedKeyword(type);
  if (type.columns > 1) {
    const std::string square = std::string("mat") + static_cast<char>('0' + type.columns);
    return type.columns == type.rows ? square : square + 'x' + rows;
  }
  const int base = static_cast<int>(type.base);
  return type.rows == 1 ? std::string(kScalarNames[base]) : std::string(kVectorNames[base]) + rows;
}

}  // namespace wavediff::glsl
