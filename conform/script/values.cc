#include "conform/script/values.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace wavediff::conform {
namespace {

NumberKind KindOf(raster::Numeric numeric) {
  using enum raster::Numeric;
  if (numeric == kSfloat) return NumberKind::kFloat;
  const bool is_signed = numeric == kSint || numeric == kSnorm || numeric == kSscaled;
  return is_signed ? NumberKind::kInt : NumberKind::kUint;
}

int64_t SignExtended(uint64_t code, NumberType type) {
  const int spare = 64 - 8 * type.bytes;
  return static_cast<int64_t>(code << spare) >> spare;
}

}  // namespace

Layout LayoutOf(const DataType& type, const LayoutRules& rules) {
  const bool is_matrix = type.columns > 1;
  const bool by_rows = is_matrix && rules.row_major;
  const uint32_t length = by_rows ? type.columns : type.rows;
  const uint32_t bytes = type.number.bytes;
  Layout layout{.alignment = (length == 3 ? 4 : length) * bytes};
  if (rules.std140 && (is_matrix || rules.is_array))
    layout.alignment = RoundUp(layout.alignment, 16);
  const uint32_t step =
      is_matrix && rules.matrix_stride != 0 ? rules.matrix_stride : layout.alignment;
  layout.stride = step * (by_rows ? type.rows : type.columns);
  layout.size = is_matrix ? layout.stride : length * bytes;
  for (uint32_t column = 0; column < type.columns; ++column) {
    for (uint32_t row = 0; row < type.rows; ++row) {
      const uint32_t offset = by_rows ? row * step + column * bytes : column * step + row * bytes;
      layout.fields.push_back({offset, type.number, static_cast<uint8_t>(row)});
    }
  }
  return layout;
}

Layout LayoutOf(const raster::Format& format) {
  Layout layout{.stride = format.bytes, .size = format.bytes};
  if (format.packed) {
    layout.fields.push_back({.type = {NumberKind::kUint, format.bytes}});
    return layout;
  }
  for (const raster::Channel& channel : format.channels()) {
    layout.fields.push_back({channel.first_bit / 8U,
                             {KindOf(channel.numeric), static_cast<uint8_t>(channel.bits / 8)},
                             static_cast<uint8_t>(layout.fields.size())});
  }
  return layout;
}

std::optional<raster::Format> FormatOf(const DataType& type) {
  if (type.columns != 1) return std::nullopt;
  std::string name;
  for (uint32_t i = 0; i < type.rows; ++i) {
    name += fmt::format("{}{}", "RGBA"[i], type.number.bytes * 8);
  }
  switch (type.number.kind) {
    case NumberKind::kInt: name += "_SINT"; break;
    case NumberKind::kUint: name += "_UINT"; break;
    case NumberKind::kFloat: name += "_SFLOAT"; break;
  }
  return raster::FormatNamed(name);
}

uint64_t Values::Extent() const {
  uint64_t extent = 0;
  for (size_t i = 0; i < codes.size(); ++i)
    extent = std::max(extent, offset(i) + field(i).type.bytes);
  return extent;
}

uint64_t LoadNumber(const uint8_t* bytes, NumberType type) {
  uint64_t code = 0;
  std::memcpy(&code, bytes, type.bytes);
  return code;
}

void StoreNumber(uint64_t code, NumberType type, uint8_t* bytes) {
  std::memcpy(bytes, &code, type.bytes);
}

void Store(const Values& values, std::span<uint8_t> bytes) {
  for (size_t i = 0; i < values.codes.size(); ++i) {
    StoreNumber(values.codes[i], values.field(i).type, &bytes[values.offset(i)]);
  }
}

long double NumberValue(uint64_t code, NumberType type) {
  switch (type.kind) {
    case NumberKind::kInt: return SignExtended(code, type);
    case NumberKind::kUint: return code;
    case NumberKind::kFloat: return raster::DecodeFloat(code, type.bytes * 8);
  }
  return 0;
}

std::string NumberText(uint64_t code, NumberType type) {
  if (type.kind == NumberKind::kInt) return std::to_string(SignExtended(code, type));
  if (type.kind == NumberKind::kUint) return std::to_string(code);
  const double value = raster::DecodeFloat(code, type.bytes * 8);
  return type.bytes == 8 ? fmt::format("{}", value) : fmt::format("{}", static_cast<float>(value));
}

}  // namespace wavediff::conform
