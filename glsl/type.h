// GLSL's types, as small values that compare with ==.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace wavediff::glsl {

// A number converts implicitly to those that follow it.
enum class Base : uint8_t { kVoid, kBool, kInt, kUint, kFloat, kStruct, kOpaque };

inline constexpr uint32_t kUnsized = UINT32_MAX;

struct Type {
  Base base = Base::kVoid;
  uint8_t rows = 1;  // The components of a vector, or of a matrix's column.
  uint8_t columns = 1;
  uint16_t id = 0;                     // In Program::structs, or in the table of opaque types.
  std::array<uint32_t, 3> sizes = {};  // Of an array, outermost first; 0 past the last.
  uint8_t bits = 32;                   // Of a number.

  bool operator==(const Type&) const = default;
  bool IsArray() const { return sizes[0] != 0; }
  bool IsStruct() const { return base == Base::kStruct && !IsArray(); }
  bool IsMatrix() const { return columns > 1 && !IsArray(); }
  // A scalar counts as a vector of one.
  bool IsAnyVector() const {
    return base >= Base::kBool && base <= Base::kFloat && columns == 1 && !IsArray();
  }
  // Of bools or 32-bit numbers, and of numbers of any other width.
  bool IsVector() const { return IsAnyVector() && bits == 32; }
  bool IsSized() const { return IsAnyVector() && bits != 32; }
  bool IsScalar() const { return IsVector() && rows == 1; }
  bool IsInteger() const { return base == Base::kInt || base == Base::kUint; }
};

constexpr Type Vector(Base base, int rows = 1, int bits = 32) {
  return {.base = base, .rows = static_cast<uint8_t>(rows), .bits = static_cast<uint8_t>(bits)};
}
constexpr Type WithRows(Type vector, int rows) { return Vector(vector.base, rows, vector.bits); }
constexpr Type Matrix(int columns, int rows) {
  return {Base::kFloat, static_cast<uint8_t>(rows), static_cast<uint8_t>(columns)};
}
constexpr Type StructType(size_t id) { return {Base::kStruct, 1, 1, static_cast<uint16_t>(id)}; }
inline constexpr Type kBool = Vector(Base::kBool);
inline constexpr Type kInt = Vector(Base::kInt);
inline constexpr Type kUint = Vector(Base::kUint);
inline constexpr Type kFloat = Vector(Base::kFloat);

// `element` must have a dimension to spare.
Type ArrayOf(Type element, uint32_t size);

// What an index gives: an element, a column or a component.
Type ElementOf(Type type);

// How many values an index may have.
uint32_t ElementCount(Type type);

// A sampler, texture or image type.
struct Opaque {
  std::string name;
  Base texel = Base::kVoid;
  std::string_view shape;    // As in "2DArray".
  int dimensions = 0;        // The components of its size.
  bool is_combined = false;  // It is both a texture and a sampler.
  bool is_image = false;

  bool IsCube() const { return shape == "Cube"; }
  bool IsShadow() const { return shape.ends_with("Shadow"); }
  // A sampler alone, or a 2D or cube texture.
  bool IsPlain() const { return !is_image && (shape.empty() || shape == "2D" || IsCube()); }
};
const Opaque& OpaqueOf(Type type);

// The type that a keyword names.
std::optional<Type> TypeNamed(std::string_view name);

// The keyword for a type that is not a struct. Array sizes are left out.
std::string KeywordOf(Type type);

}  // namespace wavediff::glsl
