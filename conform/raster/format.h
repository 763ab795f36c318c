// Vulkan's uncompressed formats, for vertices, textures and attachments.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "shader/inputs.h"

namespace wavediff::conform::raster {

using shader::Vec4Bits;

enum class Numeric : uint8_t {
  kUnorm,
  kSnorm,
  kUscaled,
  kSscaled,
  kUint,
  kSint,
  kSfloat,
  kUfloat,
  kSrgb,
};

struct Channel {
  uint8_t component = 0;  // 0 to 3 for red to alpha; or kDepthComponent or kStencilComponent.
  uint8_t first_bit = 0;  // In the little-endian texel.
  uint8_t bits = 0;
  Numeric numeric = Numeric::kUnorm;
  bool operator==(const Channel&) const = default;
};

inline constexpr int kDepthComponent = 0;
inline constexpr int kStencilComponent = 1;

struct Format {
  std::array<Channel, 4> slots = {};
  uint8_t channel_count = 0;
  uint8_t bytes = 0;
  bool packed = false;  // The channels are bit fields of one integer.
  bool has_depth = false;
  bool has_stencil = false;

  // In the order of the format's name.
  std::span<const Channel> channels() const { return {slots.data(), channel_count}; }
  // What a shader sees.
  shader::Scalar scalar() const;
  bool operator==(const Format&) const = default;
};

// `name` is a VkFormat without its prefix, such as "B8G8R8A8_UNORM".
std::optional<Format> FormatNamed(std::string_view name);

// What a shader reads for a channel that a format or an attribute lacks: 0, 0, 0, 1.
Vec4Bits DefaultTexel(shader::Scalar scalar);

// `texel` points at format.bytes bytes.
Vec4Bits Unpack(const Format& format, const uint8_t* texel);
// Clamps and rounds to the nearest, and writes only the components whose bit is in `mask`.
void Pack(const Format& format, const Vec4Bits& value, uint8_t* texel, uint32_t mask = 0xf);

// Floats of 10, 11, 16, 32 or 64 bits. The first two have no sign.
uint64_t EncodeFloat(double value, int bits);
double DecodeFloat(uint64_t code, int bits);

}  // namespace wavediff::conform::raster
