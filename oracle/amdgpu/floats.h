// Floating-point operations as GCN defines them, where the host's differ or it has none.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include "oracle/amdgpu/rows.h"

namespace wavediff::oracle::amdgpu {

inline constexpr uint32_t kSignBit = 0x80000000;
inline constexpr uint32_t kExponentBits = 0x7f800000;

// `kept` is the bits that a denormal keeps: all of them, or only its sign.
inline uint32_t FlushBits(uint32_t bits, uint32_t kept) {
  return (bits & kExponentBits) == 0 ? bits & kept : bits;
}
inline float Flush(float value) { return AsFloat(FlushBits(AsBits(value), kSignBit)); }

// Two roundings, and no denormals whatever the mode.
inline float Mad(float a, float b, float c) { return Flush(Flush(Flush(a) * Flush(b)) + Flush(c)); }

inline float MultiplyLegacy(float a, float b) { return a == 0 || b == 0 ? 0.0F : a * b; }

// One NaN gives the other operand, and -0 is less than +0.
inline float Min(float a, float b) {
  const float ordered = a == b ? AsFloat(AsBits(a) | AsBits(b)) : a < b ? a : b;
  return std::isnan(b) ? a : ordered;
}
inline double Min(double a, double b) {
  return std::isnan(b) || a < b || (a == b && std::signbit(a)) ? a : b;
}
inline double Max(double a, double b) { return -Min(-a, -b); }
inline float Max(float a, float b) {
  const float ordered = a == b ? AsFloat(AsBits(a) & AsBits(b)) : a > b ? a : b;
  return std::isnan(b) ? a : ordered;
}
inline float Median(float a, float b, float c) {
  const bool any_nan = std::isnan(a) || std::isnan(b) || std::isnan(c);
  return any_nan ? Min(Min(a, b), c) : Max(Min(a, b), Min(Max(a, b), c));
}

// Truncates and saturates; NaN gives 0.
template <typename Integer>
Integer Saturate(double value) {
  constexpr auto kLowest = static_cast<double>(std::numeric_limits<Integer>::min());
  constexpr auto kHighest = static_cast<double>(std::numeric_limits<Integer>::max());
  const double number = std::isnan(value) ? 0.0 : value;
  return static_cast<Integer>(std::min(std::max(number, kLowest), kHighest));
}

enum class Rounding : uint8_t { kNearestEven, kTowardZero };
float HalfToFloat(uint32_t bits);
uint16_t ToHalf(double value, Rounding rounding = Rounding::kNearestEven);

// The sine and cosine of a number of whole turns.
float SineOfTurns(float turns);
float CosineOfTurns(float turns);

// v_cubeid, v_cubesc, v_cubetc and v_cubema.
struct CubeCoordinates {
  float face;
  float s;
  float t;
  float major;
};
CubeCoordinates ProjectOnCube(float x, float y, float z);

// The three steps of a correctly rounded division, of floats or of doubles.
template <typename Float>
struct Division {
  struct Scale {
    Float value;
    bool needs_rescale;
  };
  static Scale ScaleOperand(Float operand, Float denominator, Float numerator);
  static Float Fma(Float a, Float b, Float c, bool rescale);
  static Float FixUp(Float quotient, Float denominator, Float numerator);
};

// The bit that v_cmp_class tests: signalling NaN, quiet NaN, and then from -inf to +inf.
int FloatClass(uint64_t bits, int mantissa_bits, int exponent_bits);

}  // namespace wavediff::oracle::amdgpu
