// Each loop is a plain one over 64 lanes, compiled once for AVX2 and once for any x86-64.
#include "oracle/r600/lane_math.h"

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>
#include <numbers>
#include <type_traits>

#define VECTORISED __attribute__((target_clones("avx2", "default")))

namespace wavediff::oracle::r600 {
namespace {

using isa::r600::AluOp;
using isa::r600::OutputModifier;
using shader::kMaxWaveSize;
using shader::kQuadSize;

constexpr uint32_t kSign = 0x80000000;
constexpr uint32_t kExponent = 0x7f800000;
constexpr uint32_t kLow24 = 0xffffff;

// Denormal operands and results become zeros of the same sign.
uint32_t Flush(uint32_t bits) { return (bits & kExponent) == 0 ? bits & kSign : bits; }

template <typename T>
T As(uint32_t bits) {
  if constexpr (std::is_same_v<T, float>) {
    return std::bit_cast<float>(Flush(bits));
  } else {
    return static_cast<T>(bits);
  }
}

uint32_t BitsOf(float value) { return Flush(std::bit_cast<uint32_t>(value)); }
uint32_t BitsOf(bool value) { return value ? ~0U : 0U; }
uint32_t BitsOf(uint32_t value) { return value; }
uint32_t BitsOf(int32_t value) { return value; }

float Rounded(float value) { return std::bit_cast<float>(BitsOf(value)); }
float OneIf(bool condition) { return condition ? 1.0F : 0.0F; }

// Zero times anything is zero.
float LegacyProduct(float a, float b) { return a == 0 || b == 0 ? 0.0F : a * b; }

float Clamped(float value) { return std::isinf(value) ? std::copysign(FLT_MAX, value) : value; }
float ZeroIfInfinite(float value) { return std::isinf(value) ? std::copysign(0.0F, value) : value; }
float InverseRoot(float a) { return static_cast<float>(1 / std::sqrt(double{a})); }

// A whole number of quarter turns gives an exact result.
float SineOfTurns(double turns) {
  turns -= std::nearbyint(turns);
  if (std::fabs(turns) > 0.25) turns = std::copysign(0.5, turns) - turns;
  return static_cast<float>(std::sin(turns * (2 * std::numbers::pi)));
}

int32_t SaturateToInt(float a) {
  if (std::isnan(a)) return 0;
  return a >= 0x1p31F ? INT32_MAX : static_cast<int32_t>(std::max(a, -0x1p31F));
}

uint32_t SaturateToUint(float a) {
  return a >= 0x1p32F ? UINT32_MAX : static_cast<uint32_t>(a > 0 ? a : 0.0F);
}

int32_t SignExtend24(uint32_t a) { return static_cast<int32_t>(a << 8) >> 8; }

template <typename T>
T ExtractField(T value, uint32_t offset, uint32_t width) {
  offset &= 31;
  width &= 31;
  if (width == 0) return 0;
  if (offset + width >= 32) return value >> offset;
  return static_cast<T>(static_cast<uint32_t>(value) << (32 - offset - width)) >> (32 - width);
}

uint32_t LeadingZeros(uint32_t a) { return a == 0 ? ~0U : std::countl_zero(a); }

uint32_t FloatToHalf(float a) {
  const uint32_t sign = (std::bit_cast<uint32_t>(a) & kSign) >> 16;
  const float size = std::fabs(a);
  if (std::isnan(a)) return sign | 0x7e00;
  if (size >= 65520) return sign | 0x7c00;
  const int exponent = size < 0x1p-14F ? -14 : std::ilogb(size);
  const auto steps = static_cast<uint32_t>(std::nearbyint(std::ldexp(size, 10 - exponent)));
  return sign | (((exponent + 14) << 10) + steps);
}

float HalfToFloat(uint32_t half) {
  const int exponent = static_cast<int>((half >> 10) & 31);
  const auto fraction = static_cast<float>(half & 0x3ff);
  float size = std::ldexp(exponent == 0 ? fraction : fraction + 1024, std::max(exponent, 1) - 25);
  if (exponent == 31) size = fraction == 0 ? INFINITY : NAN;
  return (half & 0x8000) != 0 ? -size : size;
}

template <typename A, typename B, typename C, typename Function>
[[gnu::always_inline]] inline void ForLanes(const Operands& operands, uint32_t* __restrict out,
                                            Function function) {
  const uint32_t* a = operands[0]->lanes.data();
  const uint32_t* b = operands[1]->lanes.data();
  const uint32_t* c = operands[2]->lanes.data();
#pragma clang loop unroll(disable)
  for (int lane = 0; lane < kMaxWaveSize; ++lane) {
    out[lane] = BitsOf(function(As<A>(a[lane]), As<B>(b[lane]), As<C>(c[lane])));
  }
}

}  // namespace

// `expression` is the result for one lane, from its operands a, b and c.
#define LANES(A, B, expression)                                                                  \
  return ForLanes<A, B, B>(operands, out.lanes.data(),                                           \
                           [&]([[maybe_unused]] A a, [[maybe_unused]] B b, [[maybe_unused]] B c) \
                               __attribute__((always_inline)) { return expression; })
#define FLOATS(expression) LANES(float, float, expression)
#define INTS(expression) LANES(int32_t, int32_t, expression)
#define UINTS(expression) LANES(uint32_t, uint32_t, expression)

VECTORISED static void ComputeLanes(AluOp op, bool rounds, const Operands& operands, Row& out) {
  switch (op) {
    case AluOp::kAdd: FLOATS(a + b);
    case AluOp::kDot4:
    case AluOp::kMul: FLOATS(LegacyProduct(a, b));
    case AluOp::kDot4Ieee:
    case AluOp::kMulIeee: FLOATS(a * b);
    case AluOp::kMuladd: FLOATS(Rounded(LegacyProduct(a, b)) + c);
    case AluOp::kMuladdIeee: FLOATS(Rounded(a * b) + c);
    case AluOp::kFma: FLOATS(std::fma(a, b, c));
    case AluOp::kMax: FLOATS(a >= b ? a : b);
    case AluOp::kMin: FLOATS(a < b ? a : b);
    case AluOp::kMaxDx10: FLOATS(a >= b || std::isnan(b) ? a : b);
    case AluOp::kMinDx10: FLOATS(a < b || std::isnan(b) ? a : b);
    case AluOp::kFract: FLOATS(a - std::floor(a));
    case AluOp::kTrunc: FLOATS(std::trunc(a));
    case AluOp::kCeil: FLOATS(std::ceil(a));
    case AluOp::kRndne: FLOATS(std::nearbyint(a));
    case AluOp::kFloor: FLOATS(std::floor(a));

    case AluOp::kSete: FLOATS(OneIf(a == b));
    case AluOp::kSetgt: FLOATS(OneIf(a > b));
    case AluOp::kSetge: FLOATS(OneIf(a >= b));
    case AluOp::kSetne: FLOATS(OneIf(a != b));
    case AluOp::kPredSete:
    case AluOp::kKille:
    case AluOp::kSeteDx10: FLOATS(a == b);
    case AluOp::kPredSetgt:
    case AluOp::kKillgt:
    case AluOp::kSetgtDx10: FLOATS(a > b);
    case AluOp::kPredSetge:
    case AluOp::kKillge:
    case AluOp::kSetgeDx10: FLOATS(a >= b);
    case AluOp::kPredSetne:
    case AluOp::kKillne:
    case AluOp::kSetneDx10: FLOATS(a != b);
    case AluOp::kPredSeteInt:
    case AluOp::kKilleInt:
    case AluOp::kSeteInt: INTS(a == b);
    case AluOp::kPredSetgtInt:
    case AluOp::kKillgtInt:
    case AluOp::kSetgtInt: INTS(a > b);
    case AluOp::kPredSetgeInt:
    case AluOp::kKillgeInt:
    case AluOp::kSetgeInt: INTS(a >= b);
    case AluOp::kPredSetneInt:
    case AluOp::kKillneInt:
    case AluOp::kSetneInt: INTS(a != b);
    case AluOp::kPredSetgtUint:
    case AluOp::kSetgtUint: UINTS(a > b);
    case AluOp::kPredSetgeUint:
    case AluOp::kSetgeUint: UINTS(a >= b);

    case AluOp::kCnde: LANES(float, uint32_t, a == 0 ? b : c);
    case AluOp::kCndgt: LANES(float, uint32_t, a > 0 ? b : c);
    case AluOp::kCndge: LANES(float, uint32_t, a >= 0 ? b : c);
    case AluOp::kCndeInt: INTS(a == 0 ? b : c);
    case AluOp::kCndgtInt: INTS(a > 0 ? b : c);
    case AluOp::kCndgeInt: INTS(a >= 0 ? b : c);

    case AluOp::kMax4:
    case AluOp::kMovaInt:
    case AluOp::kMov: UINTS(a);
    case AluOp::kNotInt: UINTS(~a);
    case AluOp::kAndInt: UINTS(a & b);
    case AluOp::kOrInt: UINTS(a | b);
    case AluOp::kXorInt: UINTS(a ^ b);
    case AluOp::kAddInt: UINTS(a + b);
    case AluOp::kSubInt: UINTS(a - b);
    case AluOp::kAddcUint: UINTS(uint32_t{a + b < a});
    case AluOp::kSubbUint: UINTS(uint32_t{a < b});
    case AluOp::kMaxInt: INTS(std::max(a, b));
    case AluOp::kMinInt: INTS(std::min(a, b));
    case AluOp::kMaxUint: UINTS(std::max(a, b));
    case AluOp::kMinUint: UINTS(std::min(a, b));
    case AluOp::kAshrInt: INTS(a >> (b & 31));
    case AluOp::kLshrInt: UINTS(a >> (b & 31));
    case AluOp::kLshlInt: UINTS(a << (b & 31));
    case AluOp::kMulloInt:
    case AluOp::kMulloUint: UINTS(a * b);
    case AluOp::kMulhiInt: INTS(static_cast<int32_t>((int64_t{a} * b) >> 32));
    case AluOp::kMulhiUint: UINTS(static_cast<uint32_t>((uint64_t{a} * b) >> 32));
    case AluOp::kMulUint24: UINTS((a & kLow24) * (b & kLow24));
    case AluOp::kMuladdUint24: UINTS((a & kLow24) * (b & kLow24) + c);
    case AluOp::kMulhiUint24:
      UINTS(static_cast<uint32_t>((uint64_t{a & kLow24} * (b & kLow24)) >> 32));
    case AluOp::kMulInt24: UINTS(static_cast<uint32_t>(SignExtend24(a)) * SignExtend24(b));
    case AluOp::kMuladdInt24: UINTS(static_cast<uint32_t>(SignExtend24(a)) * SignExtend24(b) + c);
    case AluOp::kMulhiInt24:
      UINTS(static_cast<int32_t>((int64_t{SignExtend24(a)} * SignExtend24(b)) >> 32));
    case AluOp::kRecipUint: UINTS(a <= 1 ? ~0U : static_cast<uint32_t>((uint64_t{1} << 32) / a));
    case AluOp::kRecipInt: INTS(SaturateToInt(0x1p31F / static_cast<float>(a)));

    case AluOp::kBfrevInt: UINTS(__builtin_bitreverse32(a));
    case AluOp::kBfmInt: UINTS(((1U << (a & 31)) - 1) << (b & 31));
    case AluOp::kBcntInt: UINTS(std::popcount(a));
    case AluOp::kFfbhUint: UINTS(LeadingZeros(a));
    case AluOp::kFfbhInt: INTS(LeadingZeros(a < 0 ? ~a : a));
    case AluOp::kFfblInt: UINTS(a == 0 ? -1 : std::countr_zero(a));
    case AluOp::kBfeUint: UINTS(ExtractField(a, b, c));
    case AluOp::kBfeInt: INTS(ExtractField(a, b, c));
    case AluOp::kBfiInt: UINTS((a & b) | (~a & c));
    case AluOp::kBitAlignInt: UINTS(static_cast<uint32_t>((uint64_t{a} << 32 | b) >> (c & 31)));

    case AluOp::kFltToInt: FLOATS(SaturateToInt(rounds ? std::nearbyint(a) : a));
    // LLVM's integer division on Cayman is right only if this one truncates.
    case AluOp::kFltToUint: FLOATS(SaturateToUint(a));
    case AluOp::kIntToFlt: INTS(static_cast<float>(a));
    case AluOp::kUintToFlt: UINTS(static_cast<float>(a));
    case AluOp::kFlt32ToFlt16: FLOATS(FloatToHalf(a));
    case AluOp::kFlt16ToFlt32: UINTS(HalfToFloat(a));

    case AluOp::kExpIeee: FLOATS(std::exp2(a));
    case AluOp::kLogIeee: FLOATS(std::log2(a));
    case AluOp::kLogClamped: FLOATS(Clamped(std::log2(a)));
    case AluOp::kRecipIeee: FLOATS(1 / a);
    case AluOp::kRecipClamped: FLOATS(Clamped(1 / a));
    case AluOp::kRecipFf: FLOATS(ZeroIfInfinite(1 / a));
    case AluOp::kRecipsqrtIeee: FLOATS(InverseRoot(a));
    case AluOp::kRecipsqrtClamped: FLOATS(Clamped(InverseRoot(a)));
    case AluOp::kRecipsqrtFf: FLOATS(ZeroIfInfinite(InverseRoot(a)));
    case AluOp::kSqrtIeee: FLOATS(std::sqrt(a));
    case AluOp::kSin: FLOATS(SineOfTurns(a));
    case AluOp::kCos: FLOATS(SineOfTurns(0.25 - std::fabs(a - std::nearbyint(a))));

    // These have no result that one slot's operands decide.
    case AluOp::kNop:
    case AluOp::kCube:
    case AluOp::kInterpXy:
    case AluOp::kInterpZw:
    case AluOp::kInterpLoadP0: return;
  }
}

void Compute(AluOp op, const isa::Chip& chip, const Operands& operands, Row& out) {
  ComputeLanes(op, chip.float_to_int_rounds, operands, out);
}

VECTORISED static void BroadcastLanes(uint32_t bits, Row& out) { out.lanes.fill(bits); }
void Broadcast(uint32_t bits, Row& out) { BroadcastLanes(bits, out); }

VECTORISED static void HashLanes(uint32_t start, uint32_t step, Row& out) {
  for (uint32_t lane = 0; lane < kMaxWaveSize; ++lane) {
    const uint32_t mixed = start + lane * step;
    out.lanes[lane] = (mixed ^ (mixed >> 15)) * 0x2c1b3c6d;
  }
}
void FillWithGarbage(uint64_t seed, Row& out) { HashLanes(seed, (seed >> 32) | 0x10001, out); }

VECTORISED static void BlendLanes(const uint32_t* __restrict from, uint64_t lanes,
                                  uint32_t* __restrict out) {
  for (int half = 0; half < kMaxWaveSize; half += 32) {
    const auto bits = static_cast<uint32_t>(lanes >> half);
    for (int lane = 0; lane < 32; ++lane) {
      const uint32_t taken = BitsOf((bits & (1U << lane)) != 0);
      out[half + lane] = (from[half + lane] & taken) | (out[half + lane] & ~taken);
    }
  }
}
void CopyLanes(const Row& from, shader::LaneMask lanes, Row& out) {
  BlendLanes(from.lanes.data(), lanes.bits(), out.lanes.data());
}

shader::LaneMask NonZeroLanes(const Row& row) {
  uint64_t bits = 0;
  for (int lane = 0; lane < kMaxWaveSize; ++lane) bits |= uint64_t{row[lane] != 0} << lane;
  return shader::LaneMask(bits);
}

VECTORISED static void MaskLanes(const Row& from, uint32_t keep, uint32_t flip, Row& out) {
  for (int lane = 0; lane < kMaxWaveSize; ++lane) out[lane] = (from[lane] & keep) ^ flip;
}
void ApplySignModifiers(const Row& from, bool abs, bool neg, Row& out) {
  MaskLanes(from, abs ? ~kSign : ~0U, neg ? kSign : 0, out);
}

VECTORISED static void ScaleLanes(float scale, bool clamp, Row& out) {
  for (uint32_t& bits : out.lanes) {
    const float value = As<float>(bits) * scale;
    const float clamped = value > 0 ? std::min(value, 1.0F) : 0.0F;
    bits = BitsOf(clamp ? clamped : value);
  }
}
void ApplyOutputModifiers(OutputModifier omod, bool clamp, Row& out) {
  constexpr float kScales[] = {1, 2, 4, 0.5};
  ScaleLanes(kScales[static_cast<int>(omod)], clamp, out);
}

void ComputeCube(const Row& x, const Row& y, const Row& z, Row* out) {
  for (int lane = 0; lane < kMaxWaveSize; ++lane) {
    const float a = As<float>(x[lane]);
    const float b = As<float>(y[lane]);
    const float c = As<float>(z[lane]);
    std::array<float, 4> result;
    // Ties favour z, then y.
    if (std::fabs(c) >= std::fabs(a) && std::fabs(c) >= std::fabs(b)) {
      result = {-b, c < 0 ? -a : a, 2 * c, 4 + OneIf(c < 0)};
    } else if (std::fabs(b) >= std::fabs(a)) {
      result = {b < 0 ? -c : c, a, 2 * b, 2 + OneIf(b < 0)};
    } else {
      result = {-b, a < 0 ? c : -c, 2 * a, OneIf(a < 0)};
    }
    for (int slot = 0; slot < 4; ++slot) out[slot][lane] = BitsOf(result[slot]);
  }
}

void Interpolate(const QuadPlanes& planes, int channel, const Row& i, const Row& j, Row& out) {
  for (int quad = 0; quad < shader::kMaxQuads; ++quad) {
    const shader::AttributePlane& plane = *planes[quad];
    const float p0 = As<float>(plane.p0[channel]);
    const float p10 = As<float>(plane.p10[channel]);
    const float p20 = As<float>(plane.p20[channel]);
    std::array<uint32_t, kQuadSize> values;
    for (int k = 0; k < kQuadSize; ++k) {
      const int lane = quad * kQuadSize + k;
      values[k] = BitsOf(p0 + As<float>(i[lane]) * p10 + As<float>(j[lane]) * p20);
    }
    std::ranges::copy(values, &out[quad * kQuadSize]);
  }
}

void LoadFirstVertex(const QuadPlanes& planes, int channel, Row& out) {
  for (int quad = 0; quad < shader::kMaxQuads; ++quad) {
    std::fill_n(&out[quad * kQuadSize], kQuadSize, planes[quad]->p0[channel]);
  }
}

void QuadDifference(const Row& from, bool vertical, bool fine, Row& out) {
  const int step = vertical ? 2 : 1;
  for (int lane = 0; lane < kMaxWaveSize; ++lane) {
    const int first = lane & ~(fine ? step : kQuadSize - 1);
    out[lane] = BitsOf(As<float>(from[first + step]) - As<float>(from[first]));
  }
}

}  // namespace wavediff::oracle::r600
