// Interval arithmetic on floats, free of branches so that loops over lanes vectorise.
//
// Bounds are rounded outwards. A range therefore holds the unrounded result too, which covers a
// compiler that fuses a product into the sum that uses it. A range that reaches into the denormals
// is extended to zero, which covers flushing.
#pragma once

#include <bit>
#include <cstdint>
#include <limits>

namespace wavediff::oracle::reference {

inline constexpr float kSmallestNormal = std::numeric_limits<float>::min();
inline constexpr float kLargestFloat = std::numeric_limits<float>::max();
inline constexpr float kInfinity = std::numeric_limits<float>::infinity();
// No unit in the last place is a larger part of its float.
inline constexpr double kUlp = 0x1p-23;

// Undefined if a bound is infinite or NaN.
struct Range {
  float low = 0;
  float high = 0;
};
inline constexpr Range kNoRange = {-kInfinity, kInfinity};

template <typename T>
[[gnu::always_inline]] inline T Smaller(T a, T b) {
  return a < b ? a : b;
}
template <typename T>
[[gnu::always_inline]] inline T Larger(T a, T b) {
  return a > b ? a : b;
}
// & and | for tests, since the branches of && and || can keep a loop from vectorising.
[[gnu::always_inline]] inline bool Both(bool a, bool b) { return (int{a} & int{b}) != 0; }
[[gnu::always_inline]] inline bool Either(bool a, bool b) { return (int{a} | int{b}) != 0; }

[[gnu::always_inline]] inline bool IsDefined(Range range) {
  return Both(__builtin_fabsf(range.low) <= kLargestFloat,
              __builtin_fabsf(range.high) <= kLargestFloat);
}

// Zero, or finite and not denormal.
[[gnu::always_inline]] inline bool IsOrdinary(float value) {
  const float size = __builtin_fabsf(value);
  return Either(size == 0, Both(size >= kSmallestNormal, size <= kLargestFloat));
}

// The float below `nearest` if that is too high, and never a denormal.
[[gnu::always_inline]] inline float LowerBound(float nearest, bool too_high) {
  const auto bits = std::bit_cast<int32_t>(nearest);
  const auto step = static_cast<uint32_t>(too_high ? (bits >> 31) | 1 : 0);
  const auto bound = std::bit_cast<float>(static_cast<uint32_t>(bits) - step);
  const float flushed = bound < 0 ? -kSmallestNormal : 0.0F;
  return __builtin_fabsf(bound) < kSmallestNormal ? flushed : bound;
}

[[gnu::always_inline]] inline float RoundDown(double value) {
  const auto nearest = static_cast<float>(value);
  return LowerBound(nearest, nearest > value);
}

[[gnu::always_inline]] inline Range RoundOut(double low, double high) {
  return {RoundDown(low), -RoundDown(-high)};
}

// With an error of `relative` times each bound, plus `absolute`.
[[gnu::always_inline]] inline Range WithError(double low, double high, double relative,
                                              double absolute = 0) {
  return RoundOut(low - __builtin_fabs(low) * relative - absolute,
                  high + __builtin_fabs(high) * relative + absolute);
}

// Of two defined ranges.
[[gnu::always_inline]] inline Range Hull(Range a, Range b) {
  return {Smaller(a.low, b.low), Larger(a.high, b.high)};
}

[[gnu::always_inline]] inline Range Negate(Range a) { return {-a.high, -a.low}; }

[[gnu::always_inline]] inline Range Abs(Range a) {
  return {Larger(Larger(a.low, -a.high), 0.0F), Larger(-a.low, a.high)};
}

// What rounding took from a + b (Knuth's two-sum).
[[gnu::always_inline]] inline float SumError(float a, float b) {
  const float sum = a + b;
  const float b_part = sum - a;
  return (a - (sum - b_part)) + (b - b_part);
}

[[gnu::always_inline]] inline Range Add(Range a, Range b) {
  return {LowerBound(a.low + b.low, SumError(a.low, b.low) < 0),
          -LowerBound(-(a.high + b.high), SumError(a.high, b.high) > 0)};
}

[[gnu::always_inline]] inline Range Subtract(Range a, Range b) { return Add(a, Negate(b)); }

// A double holds the product of two floats exactly.
[[gnu::always_inline]] inline Range Multiply(Range a, Range b) {
  const double p = double{a.low} * b.low;
  const double q = double{a.low} * b.high;
  const double r = double{a.high} * b.low;
  const double s = double{a.high} * b.high;
  return RoundOut(Smaller(Smaller(p, q), Smaller(r, s)), Larger(Larger(p, q), Larger(r, s)));
}

// Of an operation that rounds to the nearest float, and whose range is `outward` if it need not.
// That one still holds where a result may flush, before or after it is rounded.
[[gnu::always_inline]] inline Range Nearest(float low, float high, Range outward) {
  return {__builtin_fabsf(low) > kSmallestNormal ? low : outward.low,
          __builtin_fabsf(high) > kSmallestNormal ? high : outward.high};
}

[[gnu::always_inline]] inline Range PreciseAdd(Range a, Range b) {
  return Nearest(a.low + b.low, a.high + b.high, Add(a, b));
}

[[gnu::always_inline]] inline Range PreciseMultiply(Range a, Range b) {
  const float p = a.low * b.low;
  const float q = a.low * b.high;
  const float r = a.high * b.low;
  const float s = a.high * b.high;
  return Nearest(Smaller(Smaller(p, q), Smaller(r, s)), Larger(Larger(p, q), Larger(r, s)),
                 Multiply(a, b));
}

[[gnu::always_inline]] inline Range Square(Range a) {
  const Range size = Abs(a);
  return RoundOut(double{size.low} * size.low, double{size.high} * size.high);
}

// 2.5 ulp, for a divisor from 2^-126 to 2^126 in size. The reciprocal of a power of two is exact.
[[gnu::always_inline]] inline Range Divide(Range a, Range b) {
  const double low_inverse = 1.0 / b.low;
  const double high_inverse = 1.0 / b.high;
  const double p = a.low * low_inverse;
  const double q = a.low * high_inverse;
  const double r = a.high * low_inverse;
  const double s = a.high * high_inverse;
  const bool power_of_two = Both(b.low == b.high, (std::bit_cast<uint32_t>(b.low) << 9) == 0);
  const Range result = WithError(Smaller(Smaller(p, q), Smaller(r, s)),
                                 Larger(Larger(p, q), Larger(r, s)), power_of_two ? 0 : 2.5 * kUlp);
  const Range size = Abs(b);
  const bool valid = Both(size.low >= kSmallestNormal, size.high <= 0x1p126F);
  return {result.low, valid ? result.high : kInfinity};
}

// That of 1 / inversesqrt: 2 ulp and 2.5 ulp. Half an ulp more is for the root taken here.
[[gnu::always_inline]] inline Range SquareRoot(Range a) {
  return WithError(__builtin_sqrtf(a.low), __builtin_sqrtf(a.high), 5 * kUlp);
}

// 2 ulp, and one for the two roundings here.
[[gnu::always_inline]] inline Range InverseSquareRoot(Range a) {
  return WithError(1 / __builtin_sqrtf(a.high), 1 / __builtin_sqrtf(a.low), 3 * kUlp);
}

// What `count` terms, whose sizes add up to `size`, can lose when they are added in any order.
[[gnu::always_inline]] inline double AnyOrderError(int count, double size) {
  const double flushed = Both(size > 0, size < 0x1p-100) ? kSmallestNormal : 0;
  const double error = (count - 1) * (size * kUlp + flushed);
  return size < 0.5 * kLargestFloat ? error : kInfinity;
}

// Whether `term` is a multiple of the ulp of `size`, the sum of all terms' sizes. If every term is,
// no order of adding them rounds.
[[gnu::always_inline]] inline bool SumsExactly(float term, float size) {
  const auto power = std::bit_cast<float>(std::bit_cast<uint32_t>(size) & 0x7f800000);
  const float part = __builtin_fabsf(term);
  const bool in_range = Either(size == 0, Both(size >= 0x1p-100F, size <= kLargestFloat));
  return Both(in_range, Either(part >= power, (part + power) - power == part));
}

}  // namespace wavediff::oracle::reference
