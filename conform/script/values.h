// Numbers in a buffer: their types, and where each one lies.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "conform/raster/format.h"

namespace wavediff::conform {

enum class NumberKind : uint8_t { kInt, kUint, kFloat };

struct NumberType {
  NumberKind kind = NumberKind::kFloat;
  uint8_t bytes = 4;
  bool operator==(const NumberType&) const = default;
};

// A scalar, a vector or a matrix.
struct DataType {
  NumberType number;
  uint32_t rows = 1;
  uint32_t columns = 1;
};

struct Field {
  uint32_t offset = 0;
  NumberType type;
  uint8_t component = 0;  // In its vector or column; it picks the tolerance.
  bool operator==(const Field&) const = default;
};

// One element of a buffer. Fields are in the order in which a script lists their values.
struct Layout {
  std::vector<Field> fields;
  uint32_t stride = 0;
  uint32_t alignment = 1;
  uint32_t size = 0;  // Without the padding that only an array of these needs.
  bool operator==(const Layout&) const = default;
};

struct LayoutRules {
  bool std140 = false;
  bool row_major = false;
  bool is_array = true;        // Under std140 only an array's elements round up to 16 bytes.
  uint32_t matrix_stride = 0;  // 0: as the rules have it.
};

Layout LayoutOf(const DataType& type, const LayoutRules& rules = {});
// A field for each channel, holding its raw code; a packed format is one field.
Layout LayoutOf(const raster::Format& format);
// The format with these numbers as its channels, if there is one.
std::optional<raster::Format> FormatOf(const DataType& type);

// A run of elements, of which the last may be incomplete.
struct Values {
  Layout layout;
  std::vector<uint64_t> codes;  // The bits of each number.

  const Field& field(size_t index) const { return layout.fields[index % layout.fields.size()]; }
  uint64_t offset(size_t index) const {
    return index / layout.fields.size() * layout.stride + field(index).offset;
  }
  // Where the last byte ends.
  uint64_t Extent() const;
};

uint64_t LoadNumber(const uint8_t* bytes, NumberType type);
void StoreNumber(uint64_t code, NumberType type, uint8_t* bytes);
// Leaves the padding alone. `bytes` has at least Extent() of them.
void Store(const Values& values, std::span<uint8_t> bytes);

// Wide enough to hold every number exactly.
long double NumberValue(uint64_t code, NumberType type);
std::string NumberText(uint64_t code, NumberType type);

constexpr uint64_t RoundUp(uint64_t value, uint64_t unit) {
  return (value + unit - 1) / unit * unit;
}

}  // namespace wavediff::conform
