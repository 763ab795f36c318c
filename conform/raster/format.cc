#include "conform/raster/format.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>
#include <utility>

namespace wavediff::conform::raster {
namespace {

using shader::Scalar;

constexpr std::pair<std::string_view, Numeric> kNumericNames[] = {
    {"UNORM", Numeric::kUnorm},     {"SNORM", Numeric::kSnorm},   {"USCALED", Numeric::kUscaled},
    {"SSCALED", Numeric::kSscaled}, {"UINT", Numeric::kUint},     {"SINT", Numeric::kSint},
    {"SFLOAT", Numeric::kSfloat},   {"UFLOAT", Numeric::kUfloat}, {"SRGB", Numeric::kSrgb},
};

struct DepthStencilFormat {
  std::string_view name;
  uint8_t depth_bits;
  bool has_stencil;
  uint8_t bytes;
};

constexpr DepthStencilFormat kDepthStencilFormats[] = {
    {"D16_UNORM", 16, false, 2},         {"X8_D24_UNORM_PACK32", 24, false, 4},
    {"D32_SFLOAT", 32, false, 4},        {"S8_UINT", 0, true, 1},
    {"D16_UNORM_S8_UINT", 16, true, 3},  {"D24_UNORM_S8_UINT", 24, true, 4},
    {"D32_SFLOAT_S8_UINT", 32, true, 5},
};

Format Expand(const DepthStencilFormat& entry) {
  Format format{
      .bytes = entry.bytes, .has_depth = entry.depth_bits != 0, .has_stencil = entry.has_stencil};
  if (format.has_depth) {
    const Numeric numeric = entry.depth_bits == 32 ? Numeric::kSfloat : Numeric::kUnorm;
    format.slots[format.channel_count++] = {kDepthComponent, 0, entry.depth_bits, numeric};
  }
  if (format.has_stencil) {
    format.slots[format.channel_count++] = {kStencilComponent, entry.depth_bits, 8, Numeric::kUint};
  }
  return format;
}

// Removes the text up to the next underscore from `name`, and returns it.
std::string_view TakePart(std::string_view& name) {
  const std::string_view part = name.substr(0, name.find('_'));
  name.remove_prefix(std::min(part.size() + 1, name.size()));
  return part;
}

bool HasWidth(Numeric numeric, int bits, bool packed) {
  switch (numeric) {
    case Numeric::kUfloat: return packed && (bits == 10 || bits == 11);
    case Numeric::kSfloat: return !packed && (bits == 16 || bits == 32 || bits == 64);
    case Numeric::kSrgb: return bits == 8;
    case Numeric::kUint:
    case Numeric::kSint:
      if (!packed && (bits == 32 || bits == 64)) return true;
      break;
    case Numeric::kUnorm:
    case Numeric::kUscaled:
    case Numeric::kSnorm:
    case Numeric::kSscaled: break;
  }
  const int narrowest = numeric == Numeric::kUnorm ? 1 : 2;
  return packed ? bits >= narrowest && bits <= 10 : bits == 8 || bits == 16;
}

uint64_t LowBits(int bits) { return ~uint64_t{0} >> (64 - bits); }

int64_t Signed(uint64_t code, int bits) {
  return static_cast<int64_t>(code << (64 - bits)) >> (64 - bits);
}

// A channel either is whole bytes or lies within 32 bits, so it spans at most 8 bytes.
uint64_t ReadChannel(const Channel& channel, const uint8_t* texel) {
  const int shift = channel.first_bit % 8;
  const uint8_t* first = texel + channel.first_bit / 8;
  uint64_t window = 0;
  for (int i = 0; i * 8 < shift + channel.bits; ++i) window |= uint64_t{first[i]} << (i * 8);
  return (window >> shift) & LowBits(channel.bits);
}

void WriteChannel(const Channel& channel, uint64_t code, uint8_t* texel) {
  const int shift = channel.first_bit % 8;
  uint8_t* first = texel + channel.first_bit / 8;
  const uint64_t mask = LowBits(channel.bits) << shift;
  for (int i = 0; i * 8 < shift + channel.bits; ++i) {
    first[i] = (first[i] & ~(mask >> (i * 8))) | ((code << shift & mask) >> (i * 8));
  }
}

double FromSrgb(double v) { return v <= 0.04045 ? v / 12.92 : std::pow((v + 0.055) / 1.055, 2.4); }
double ToSrgb(double v) {
  return v <= 0.0031308 ? v * 12.92 : 1.055 * std::pow(v, 1 / 2.4) - 0.055;
}

uint32_t Decode(const Channel& channel, uint64_t code) {
  const auto as_float = [](double v) { return std::bit_cast<uint32_t>(static_cast<float>(v)); };
  const uint64_t top = LowBits(channel.bits);
  const int64_t signed_code = Signed(code, channel.bits);
  switch (channel.numeric) {
    case Numeric::kUnorm: return as_float(static_cast<double>(code) / top);
    case Numeric::kSrgb: return as_float(FromSrgb(static_cast<double>(code) / top));
    case Numeric::kSnorm:
      return as_float(std::max(-1.0, static_cast<double>(signed_code) / (top >> 1)));
    case Numeric::kUscaled: return as_float(code);
    case Numeric::kSscaled: return as_float(signed_code);
    case Numeric::kUint: return code;
    case Numeric::kSint: return signed_code;
    case Numeric::kSfloat:
    case Numeric::kUfloat:
      return channel.bits == 32 ? code : as_float(DecodeFloat(code, channel.bits));
  }
  return 0;
}

// NaN becomes 0.
int64_t Rounded(double value, double low, double high) {
  return std::isnan(value) ? 0 : std::llrint(std::clamp(value, low, high));
}

uint64_t Encode(const Channel& channel, uint32_t word) {
  const double value = std::bit_cast<float>(word);
  const uint64_t top = LowBits(channel.bits);
  const auto signed_top = static_cast<int64_t>(top >> 1);
  switch (channel.numeric) {
    case Numeric::kUnorm: return Rounded(value * top, 0, top);
    case Numeric::kSrgb: return Rounded(ToSrgb(value) * top, 0, top);
    case Numeric::kSnorm: return Rounded(value * signed_top, -signed_top, signed_top);
    case Numeric::kUscaled: return Rounded(value, 0, top);
    case Numeric::kSscaled: return Rounded(value, -signed_top - 1, signed_top);
    case Numeric::kUint: return std::min<uint64_t>(word, top);
    case Numeric::kSint: return std::clamp(Signed(word, 32), -signed_top - 1, signed_top);
    case Numeric::kSfloat:
    case Numeric::kUfloat: return channel.bits == 32 ? word : EncodeFloat(value, channel.bits);
  }
  return 0;
}

// The small floats all have five bits of exponent, with a bias of 15.
int MantissaBits(int bits) { return bits == 16 ? 10 : bits - 5; }
constexpr int kSmallMinExponent = -14;
constexpr uint64_t kSmallTopExponent = 31;

}  // namespace

Scalar Format::scalar() const {
  if (slots[0].numeric == Numeric::kUint) return Scalar::kUint;
  return slots[0].numeric == Numeric::kSint ? Scalar::kInt : Scalar::kFloat;
}

std::optional<Format> FormatNamed(std::string_view name) {
  for (const DepthStencilFormat& entry : kDepthStencilFormats) {
    if (entry.name == name) return Expand(entry);
  }
  std::string_view channels = TakePart(name);
  const std::string_view numeric_name = TakePart(name);
  const auto* numeric = std::ranges::find_if(
      kNumericNames, [&](const auto& entry) { return entry.first == numeric_name; });
  if (numeric == std::end(kNumericNames) || channels.empty()) return std::nullopt;

  Format format{.packed = !name.empty()};
  uint32_t seen = 0;
  int total = 0;
  while (!channels.empty()) {
    const size_t component = std::string_view("RGBA").find(channels[0]);
    uint8_t bits = 0;
    channels = {std::from_chars(channels.begin() + 1, channels.end(), bits).ptr, channels.end()};
    if (component > 3 || (seen >> component & 1) != 0 ||
        !HasWidth(numeric->second, bits, format.packed)) {
      return std::nullopt;
    }
    seen |= 1U << component;
    const bool linear_alpha = component == 3 && numeric->second == Numeric::kSrgb;
    format.slots[format.channel_count++] = {static_cast<uint8_t>(component),
                                            static_cast<uint8_t>(total), bits,
                                            linear_alpha ? Numeric::kUnorm : numeric->second};
    total += bits;
  }
  format.bytes = total / 8;
  if (!format.packed) return format;
  if (name != (total == 8 ? "PACK8" : total == 16 ? "PACK16" : total == 32 ? "PACK32" : "")) {
    return std::nullopt;
  }
  // A packed name begins at the most significant bit.
  for (Channel& channel : std::span(format.slots.data(), format.channel_count)) {
    channel.first_bit = total - channel.first_bit - channel.bits;
  }
  return format;
}

Vec4Bits DefaultTexel(Scalar scalar) {
  return {0, 0, 0, scalar == Scalar::kFloat ? std::bit_cast<uint32_t>(1.0F) : 1};
}

Vec4Bits Unpack(const Format& format, const uint8_t* texel) {
  Vec4Bits value = DefaultTexel(format.scalar());
  for (const Channel& channel : format.channels()) {
    value[channel.component] = Decode(channel, ReadChannel(channel, texel));
  }
  return value;
}

void Pack(const Format& format, const Vec4Bits& value, uint8_t* texel, uint32_t mask) {
  for (const Channel& channel : format.channels()) {
    if ((mask >> channel.component & 1) == 0) continue;
    WriteChannel(channel, Encode(channel, value[channel.component]), texel);
  }
}

uint64_t EncodeFloat(double value, int bits) {
  if (bits == 64) return std::bit_cast<uint64_t>(value);
  if (bits == 32) return std::bit_cast<uint32_t>(static_cast<float>(value));
  const int mantissa = MantissaBits(bits);
  const uint64_t infinity = kSmallTopExponent << mantissa;
  if (std::isnan(value)) return infinity | uint64_t{1} << (mantissa - 1);
  if (std::signbit(value)) return bits == 16 ? 0x8000 | EncodeFloat(-value, bits) : 0;
  if (value >= 65536) return infinity;
  const int exponent = std::max(std::ilogb(value), kSmallMinExponent);
  // The leading one of a normal number, and any carry from rounding, add to the exponent field.
  const uint64_t significand = std::llrint(std::ldexp(value, mantissa - exponent));
  return (static_cast<uint64_t>(exponent - kSmallMinExponent) << mantissa) + significand;
}

double DecodeFloat(uint64_t code, int bits) {
  if (bits == 64) return std::bit_cast<double>(code);
  if (bits == 32) return std::bit_cast<float>(static_cast<uint32_t>(code));
  if (bits == 16 && code >= 0x8000) return -DecodeFloat(code & 0x7fff, bits);
  const int mantissa = MantissaBits(bits);
  const uint64_t fraction = code & LowBits(mantissa);
  const uint64_t exponent = code >> mantissa;
  if (exponent == kSmallTopExponent) {
    return fraction == 0 ? std::numeric_limits<double>::infinity() : std::nan("");
  }
  if (exponent == 0) return std::ldexp(fraction, kSmallMinExponent - mantissa);
  return std::ldexp(fraction | uint64_t{1} << mantissa,
                    static_cast<int>(exponent) - 1 + kSmallMinExponent - mantissa);
}

}  // namespace wavediff::conform::raster
