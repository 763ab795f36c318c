#include "glsl/type.h"

namespace wavediff::glsl {
namespace {

constexpr Opaque kOpaques[] = {
    {"sampler2D", Base::kFloat, false, true},  {"isampler2D", Base::kInt, false, true},
    {"usampler2D", Base::kUint, false, true},  {"samplerCube", Base::kFloat, true, true},
    {"isamplerCube", Base::kInt, true, true},  {"usamplerCube", Base::kUint, true, true},
    {"texture2D", Base::kFloat, false, false}, {"itexture2D", Base::kInt, false, false},
    {"utexture2D", Base::kUint, false, false}, {"textureCube", Base::kFloat, true, false},
    {"itextureCube", Base::kInt, true, false}, {"utextureCube", Base::kUint, true, false},
    {"sampler", Base::kVoid, false, false},
};

// By Base.
constexpr std::string_view kScalarNames[] = {"void", "bool", "int", "uint", "float"};
constexpr std::string_view kVectorNames[] = {"", "bvec", "ivec", "uvec", "vec"};

bool IsDimension(char c) { return c >= '2' && c <= '4'; }

std::optional<Type> VectorOrMatrixNamed(std::string_view name) {
  const int last = name.back() - '0';
  const std::string_view stem = name.substr(0, name.size() - 1);
  for (const Base base : {Base::kBool, Base::kInt, Base::kUint, Base::kFloat}) {
    if (stem == kVectorNames[static_cast<int>(base)]) return Vector(base, last);
  }
  if (stem == "mat") return Matrix(last, last);
  if (stem.size() == 5 && stem.starts_with("mat") && IsDimension(stem[3]) && stem[4] == 'x') {
    return Matrix(stem[3] - '0', last);
  }
  return std::nullopt;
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

const Opaque& OpaqueOf(Type type) { return kOpaques[type.id]; }

std::optional<Type> TypeNamed(std::string_view name) {
  if (name.size() < 3) return std::nullopt;
  if (IsDimension(name.back())) return VectorOrMatrixNamed(name);
  for (size_t base = 0; base < std::size(kScalarNames); ++base) {
    if (name == kScalarNames[base]) return Vector(static_cast<Base>(base));
  }
  for (size_t id = 0; id < std::size(kOpaques); ++id) {
    if (name == kOpaques[id].name) return Type{Base::kOpaque, 1, 1, static_cast<uint16_t>(id)};
  }
  return std::nullopt;
}

std::string KeywordOf(Type type) {
  if (type.base == Base::kOpaque) return std::string(OpaqueOf(type).name);
  const char rows = static_cast<char>('0' + type.rows);
  if (type.columns > 1) {
    const std::string square = std::string("mat") + static_cast<char>('0' + type.columns);
    return type.columns == type.rows ? square : square + 'x' + rows;
  }
  const int base = static_cast<int>(type.base);
  return type.rows == 1 ? std::string(kScalarNames[base]) : std::string(kVectorNames[base]) + rows;
}

}  // namespace wavediff::glsl
