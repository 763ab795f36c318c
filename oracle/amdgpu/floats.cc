#include "oracle/amdgpu/floats.h"

#include <numbers>

namespace wavediff::oracle::amdgpu {
namespace {

template <typename Float>
using Limits = std::numeric_limits<Float>;

template <typename Float>
int BiasedExponent(Float value) {
  constexpr int kBias = Limits<Float>::max_exponent - 1;
  return !std::isfinite(value)  ? 2 * kBias + 1
         : std::isnormal(value) ? std::ilogb(value) + kBias
                                : 0;
}

template <typename Float>
bool IsDenormal(long double value) {
  return value != 0 && std::fabs(value) < Limits<Float>::min();
}

template <typename Float>
constexpr Float kDivisionScale = sizeof(Float) == 4 ? 0x1p64 : 0x1p128;

// For a phase from -1/2 to 1/2 turn. Folding it first makes the zeros exact.
float SineOfPhase(double phase) {
  const double folded = std::fabs(phase) > 0.25 ? std::copysign(0.5, phase) - phase : phase;
  return static_cast<float>(std::sin(2 * std::numbers::pi * folded));
}

}  // namespace

float HalfToFloat(uint32_t bits) {
  const uint32_t sign = (bits & 0x8000) << 16;
  const uint32_t exponent = bits >> 10 & 31;
  const uint32_t mantissa = bits & 0x3ff;
  if (exponent == 0) return AsFloat(sign | AsBits(static_cast<float>(mantissa) * 0x1p-24F));
  return AsFloat(sign | (exponent == 31 ? kExponentBits : (exponent + 112) << 23) | mantissa << 13);
}

uint16_t ToHalf(double value, Rounding rounding) {
  constexpr uint32_t kHalfInfinity = 0x7c00;
  const uint32_t sign = std::signbit(value) ? 0x8000 : 0;
  if (std::isnan(value)) return sign | 0x7e00;
  if (std::isinf(value)) return sign | kHalfInfinity;
  const double size = std::min(std::fabs(value), 0x1p16);
  const int exponent = size < 0x1p-14 ? -14 : std::ilogb(size);
  const double units = std::ldexp(size, 10 - exponent);
  const bool truncates = rounding == Rounding::kTowardZero;
  // The hidden bit, and a carry out of the mantissa, land in the exponent field.
  const uint32_t bits =
      ((exponent + 14) << 10) + static_cast<uint32_t>(truncates ? units : std::nearbyint(units));
  return sign | std::min(bits, truncates ? kHalfInfinity - 1 : kHalfInfinity);
}

float SineOfTurns(float turns) { return SineOfPhase(turns - std::nearbyint(turns)); }

float CosineOfTurns(float turns) {
  return SineOfPhase(0.25 - std::fabs(turns - std::nearbyint(turns)));
}

CubeCoordinates ProjectOnCube(float x, float y, float z) {
  if (std::fabs(z) >= std::fabs(x) && std::fabs(z) >= std::fabs(y)) {
    return z < 0 ? CubeCoordinates{5, -x, -y, 2 * z} : CubeCoordinates{4, x, -y, 2 * z};
  }
  if (std::fabs(y) >= std::fabs(x)) {
    return y < 0 ? CubeCoordinates{3, x, -z, 2 * y} : CubeCoordinates{2, x, z, 2 * y};
  }
  return x < 0 ? CubeCoordinates{1, z, -y, 2 * x} : CubeCoordinates{0, -z, -y, 2 * x};
}

template <typename Float>
auto Division<Float>::ScaleOperand(Float operand, Float denominator, Float numerator) -> Scale {
  if (numerator == 0 || denominator == 0) return {-Limits<Float>::quiet_NaN(), false};
  const Float larger = operand * kDivisionScale<Float>;
  const Float smaller = operand / kDivisionScale<Float>;
  // Where only one of the two is scaled, so is the quotient, and v_div_fmas must undo that.
  if (BiasedExponent(numerator) - BiasedExponent(denominator) >=
      Limits<Float>::max_exponent * 3 / 4) {
    return {operand == denominator ? larger : operand, true};
  }
  if (IsDenormal<Float>(denominator)) return {larger, false};
  const bool tiny_quotient = IsDenormal<Float>(static_cast<long double>(numerator) / denominator);
  if (IsDenormal<Float>(1.0L / denominator)) {
    return {!tiny_quotient || operand == denominator ? smaller : operand, tiny_quotient};
  }
  if (tiny_quotient) return {operand == numerator ? larger : operand, true};
  return {BiasedExponent(numerator) <= (sizeof(Float) == 4 ? 23 : 53) ? larger : operand, false};
}

template <typename Float>
Float Division<Float>::Fma(Float a, Float b, Float c, bool rescale) {
  if (!rescale) return std::fma(a, b, c);
  const long double scale = std::fabs(c) >= 2 ? kDivisionScale<Float> : 1 / kDivisionScale<Float>;
  return static_cast<Float>(std::fmal(a, b, c) * scale);
}

template <typename Float>
Float Division<Float>::FixUp(Float quotient, Float denominator, Float numerator) {
  const bool is_special = !std::isfinite(numerator) || !std::isfinite(denominator) ||
                          numerator == 0 || denominator == 0;
  if (is_special) return numerator / denominator;
  Float size = std::isnan(quotient) ? Limits<Float>::infinity() : std::fabs(quotient);
  constexpr int kUnderflow = Limits<Float>::min_exponent - Limits<Float>::digits - 1;
  if (BiasedExponent(numerator) - BiasedExponent(denominator) < kUnderflow) size = 0;
  return std::signbit(numerator) != std::signbit(denominator) ? -size : size;
}

template struct Division<float>;
template struct Division<double>;

int FloatClass(uint64_t bits, int mantissa_bits, int exponent_bits) {
  const uint64_t mantissa = bits & ((uint64_t{1} << mantissa_bits) - 1);
  const uint32_t top_exponent = (1U << exponent_bits) - 1;
  const uint32_t exponent = bits >> mantissa_bits & top_exponent;
  if (exponent == top_exponent && mantissa != 0) {
    return static_cast<int>(mantissa >> (mantissa_bits - 1));
  }
  const int size = exponent == top_exponent ? 3 : exponent != 0 ? 2 : mantissa != 0 ? 1 : 0;
  const bool negative = (bits >> (mantissa_bits + exponent_bits) & 1) != 0;
  return negative ? 5 - size : 6 + size;
}

}  // namespace wavediff::oracle::amdgpu
