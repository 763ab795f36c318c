// Evaluates ALU operations on constants.
#include <algorithm>
#include <bit>
#include <cmath>

#include "backend/ir/folding.h"

namespace wavediff::backend::ir {
namespace {

// Chips differ on denormals, infinities and NaN, so those are left for run time.
bool IsOrdinary(float value) { return value == 0 || std::isnormal(value); }

std::optional<float> FloatResult(Op op, float x, float y, float z) {
  switch (op) {
    case Op::kFAdd: return x + y;
    case Op::kFMul: return x * y;
    case Op::kFMad: return std::fma(x, y, z);
    case Op::kFDiv: return x / y;
    case Op::kFNeg: return -x;
    case Op::kFAbs: return std::fabs(x);
    case Op::kFSaturate: return std::clamp(x, 0.0F, 1.0F);
    case Op::kFMin: return std::min(x, y);
    case Op::kFMax: return std::max(x, y);
    case Op::kFloor: return std::floor(x);
    case Op::kCeil: return std::ceil(x);
    case Op::kTrunc: return std::trunc(x);
    case Op::kRoundEven: return std::nearbyint(x);
    case Op::kFract: return x - std::floor(x);
    case Op::kRcp: return 1 / x;
    case Op::kSqrt: return std::sqrt(x);
    case Op::kRsq: return 1 / std::sqrt(double{x});
    case Op::kExp2: return std::exp2(double{x});
    case Op::kLog2: return std::log2(double{x});
    case Op::kSin: return std::sin(double{x});
    case Op::kCos: return std::cos(double{x});
    default: return std::nullopt;
  }
}

std::optional<uint32_t> FoldFloats(Op op, float x, float y, float z) {
  if (!IsOrdinary(x) || !IsOrdinary(y) || !IsOrdinary(z)) return std::nullopt;
  switch (op) {
    case Op::kFEq: return x == y;
    case Op::kFNe: return x != y;
    case Op::kFLt: return x < y;
    case Op::kFGe: return x >= y;
    case Op::kFToS:
      if (x < -0x1p31F || x >= 0x1p31F) return std::nullopt;
      return static_cast<int32_t>(x);
    case Op::kFToU:
      if (x < 0 || x >= 0x1p32F) return std::nullopt;
      return static_cast<uint32_t>(x);
    default: break;
  }
  const std::optional<float> result = FloatResult(op, x, y, z);
  if (!result || !IsOrdinary(*result)) return std::nullopt;
  return std::bit_cast<uint32_t>(*result);
}

std::optional<uint32_t> FoldIntegers(Op op, uint32_t x, uint32_t y, uint32_t z) {
  const int64_t signed_x = static_cast<int32_t>(x);
  const int64_t signed_y = static_cast<int32_t>(y);
  switch (op) {
    case Op::kSToF: return std::bit_cast<uint32_t>(static_cast<float>(signed_x));
    case Op::kUToF: return std::bit_cast<uint32_t>(static_cast<float>(x));
    case Op::kIAdd: return x + y;
    case Op::kISub: return x - y;
    case Op::kIMul: return x * y;
    case Op::kUMulHigh: return uint64_t{x} * y >> 32;
    case Op::kSMulHigh: return signed_x * signed_y >> 32;
    case Op::kUDiv: return y == 0 ? 0 : x / y;
    case Op::kURem: return y == 0 ? 0 : x % y;
    case Op::kSDiv: return y == 0 ? 0 : signed_x / signed_y;
    case Op::kSRem: return y == 0 ? 0 : signed_x % signed_y;
    case Op::kSMin: return std::min(signed_x, signed_y);
    case Op::kSMax: return std::max(signed_x, signed_y);
    case Op::kUMin: return std::min(x, y);
    case Op::kUMax: return std::max(x, y);
    case Op::kBoolAnd:
    case Op::kAnd: return x & y;
    case Op::kBoolOr:
    case Op::kOr: return x | y;
    case Op::kBoolXor:
    case Op::kXor: return x ^ y;
    case Op::kNot: return ~x;
    case Op::kBoolNot: return x ^ 1;
    case Op::kShl: return x << y % 32;
    case Op::kUShr: return x >> y % 32;
    case Op::kSShr: return signed_x >> y % 32;
    case Op::kUBitField: return x >> y % 32 & ((1U << z % 32) - 1);
    case Op::kSBitField:
      if (z % 32 == 0) return 0;
      return static_cast<int32_t>(x >> y % 32 << (32 - z % 32)) >> (32 - z % 32);
    case Op::kBitCount: return std::popcount(x);
    case Op::kBitReverse: return __builtin_bitreverse32(x);
    case Op::kTrailingZeros: return x == 0 ? -1 : std::countr_zero(x);
    case Op::kLeadingZeros: return x == 0 ? -1 : std::countl_zero(x);
    case Op::kIEq: return x == y;
    case Op::kINe: return x != y;
    case Op::kSLt: return signed_x < signed_y;
    case Op::kSGe: return signed_x >= signed_y;
    case Op::kULt: return x < y;
    case Op::kUGe: return x >= y;
    default: return std::nullopt;
  }
}

}  // namespace

std::optional<uint32_t> FoldConstants(Op op, std::span<const uint32_t> operands) {
  std::array<uint32_t, 3> x = {};
  if (operands.size() > x.size()) return std::nullopt;
  std::ranges::copy(operands, x.begin());
  if (OperandKind(op, 0) != 'f') return FoldIntegers(op, x[0], x[1], x[2]);
  return FoldFloats(op, std::bit_cast<float>(x[0]), std::bit_cast<float>(x[1]),
                    std::bit_cast<float>(x[2]));
}

}  // namespace wavediff::backend::ir
