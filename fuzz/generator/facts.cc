#include "fuzz/generator/facts.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace wavediff::fuzz {
namespace {

constexpr double kHuge = 1e30;
constexpr int kFinestGrid = 60;
constexpr double kUlp = 0x1p-23;

constexpr Approximation kApproximations[] = {
    {Builtin::kSin, -3, 3, -1, 1, 1, 0x1p-11},
    {Builtin::kCos, -3, 3, -1, 1, 1, 0x1p-11},
    {Builtin::kTan, -1, 1, -1.6, 1.6, 3.5, 0x1p-8},
    {Builtin::kAsin, -0.75, 0.75, -0.9, 0.9, 1.6, 0x1p-10},
    {Builtin::kAcos, -0.75, 0.75, 0.7, 2.5, 1.6, 0x1p-9},
    {Builtin::kAtan, -8, 8, -1.5, 1.5, 1, 0x1p-10},
    {Builtin::kSinh, -2, 2, -3.7, 3.7, 3.8, 0x1p-16},
    {Builtin::kCosh, -2, 2, 1, 3.8, 3.7, 0x1p-16},
    {Builtin::kTanh, -2, 2, -1, 1, 1, 0x1p-16},
    {Builtin::kAsinh, -2, 2, -1.5, 1.5, 1, 0x1p-16},
    {Builtin::kAcosh, 1.5, 8, 0.9, 2.8, 1, 0x1p-16},
    {Builtin::kAtanh, -0.75, 0.75, -1, 1, 2.3, 0x1p-16},
    {Builtin::kExp, -2, 2, 0.1, 7.4, 7.4, 0x1p-16},
    {Builtin::kExp2, -4, 4, 0.06, 16, 11.1, 0x1p-15},
    {Builtin::kLog, 0.25, 64, -1.4, 4.2, 4, 0x1p-18},
    {Builtin::kLog2, 0.25, 64, -2, 6, 5.8, 0x1p-18},
    {Builtin::kSqrt, 0.25, 64, 0.5, 8, 1, 0x1p-17},
    {Builtin::kInversesqrt, 0.25, 64, 0.125, 2, 4, 0x1p-19},
    {Builtin::kRadians, -64, 64, -1.2, 1.2, 0.02, 0x1p-20},
    {Builtin::kDegrees, -1, 1, -58, 58, 58, 0x1p-15},
};

// Adds the error of rounding a result, unless it fits in a float's 24 bits.
Facts Rounded(Facts facts) {
  if (!facts.IsDefined() || facts.Magnitude() >= kHuge) return AnyOf(Base::kFloat);
  facts.grid = std::clamp(facts.grid, -kFinestGrid, kFinestGrid);
  if (!facts.IsExact() || facts.grid == kFinestGrid ||
      std::ldexp(facts.Magnitude(), facts.grid) > 0x1p24) {
    facts.error += facts.Magnitude() * kUlp;
  }
  return facts;
}

}  // namespace

Facts ExactNumber(double value) {
  if (value == 0) return Range(0, 0, -8);
  if (!(std::abs(value) < kHuge)) return AnyOf(Base::kFloat);
  int exponent = 0;
  const auto mantissa = static_cast<uint64_t>(std::frexp(std::abs(value), &exponent) * 0x1p53);
  return Range(value, value, 53 - std::countr_zero(mantissa) - exponent);
}

Facts Range(double low, double high, int grid) { return {.low = low, .high = high, .grid = grid}; }

Facts AnyOf(Base base) {
  switch (base) {
    case Base::kInt: return Range(INT32_MIN, INT32_MAX);
    case Base::kUint: return Range(0, UINT32_MAX);
    case Base::kFloat:
    case Base::kStruct: return {-kHuge, kHuge, kFinestGrid, kUnbounded};
    default: return Range(0, 1);
  }
}

Facts AnyOf(Type type) {
  if (!type.IsInteger()) return AnyOf(type.base);
  const double count = std::exp2(type.bits);
  return type.base == Base::kInt ? Range(-count / 2, count / 2 - 1) : Range(0, count - 1);
}

Facts Undefined(Base base) {
  Facts facts = AnyOf(base);
  facts.error = kUnbounded;
  return facts;
}

Facts AnyAssigned(Base base) {
  if (base != Base::kFloat && base != Base::kStruct) return AnyOf(base);
  return Range(-kVariableEnvelope.magnitude, kVariableEnvelope.magnitude, kVariableEnvelope.grid);
}

Facts Join(const Facts& a, const Facts& b) {
  return {std::min(a.low, b.low),     std::max(a.high, b.high),     std::max(a.grid, b.grid),
          std::max(a.error, b.error), std::max(a.spread, b.spread), a.live_only || b.live_only};
}

Facts DependingOn(Facts facts, const Facts& source) {
  facts.spread = std::max(facts.spread, source.spread);
  facts.live_only = facts.live_only || source.live_only;
  return facts;
}

Facts Sum(const Facts& a, const Facts& b) {
  return Rounded({a.low + b.low, a.high + b.high, std::max(a.grid, b.grid), a.error + b.error});
}

Facts Negated(Facts a) {
  a.low = -std::exchange(a.high, -a.low);
  return a;
}

Facts Absolute(Facts a) {
  a.low = std::max({a.low, -std::exchange(a.high, a.Magnitude()), 0.0});
  return a;
}

Facts Product(const Facts& a, const Facts& b) {
  if (!a.IsDefined() || !b.IsDefined()) return AnyOf(Base::kFloat);
  const auto [low, high] =
      std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
  return Rounded({low, high, a.grid + b.grid, a.error * b.Magnitude() + b.error * a.Magnitude()});
}

Facts Quotient(const Facts& a, const Facts& b) {
  const double least = Absolute(b).low - b.error;
  if (!(least > 0)) return AnyOf(Base::kFloat);
  const double error = b.error / (least * least) + 4 * kUlp / least;
  return Product(a, {1 / b.high, 1 / b.low, 0, error});
}

Facts SumOf(int terms, const Facts& term) { return Product(Range(1, terms), term); }

std::span<const Approximation> Approximations() { return kApproximations; }

Facts Approximated(Builtin builtin, const Facts& argument) {
  for (const Approximation& row : kApproximations) {
    if (row.builtin != builtin || !argument.Within(row.from, row.to)) continue;
    return Rounded({row.low, row.high, 0, row.error + row.slope * argument.error});
  }
  return AnyOf(Base::kFloat);
}

}  // namespace wavediff::fuzz
