// Operations that some chips lack, in terms of those that all have.
#include <bit>
#include <utility>

#include "backend/common/options.h"
#include "backend/ir/folding.h"
#include "shader/lanes.h"

namespace wavediff::backend::ir {
namespace {

constexpr uint32_t kSignBit = 0x80000000;
constexpr uint32_t kExponentBits = 0x7f800000;

class Expander {
 public:
  explicit Expander(Builder& builder) : b_(builder) {}

  Value Dot(std::span<const Value> pairs) {
    Value sum = b_(Op::kFMul, pairs[0], pairs[1]);
    for (size_t i = 2; i < pairs.size(); i += 2) {
      sum = b_(Op::kFAdd, sum, b_(Op::kFMul, pairs[i], pairs[i + 1]));
    }
    return sum;
  }

  Value Expand(Op op, Value x, Value y, Value z) {
    switch (op) {
      case Op::kFDiv: return b_(Op::kFMul, x, b_(Op::kRcp, y));
      case Op::kFMad: return b_(Op::kFAdd, b_(Op::kFMul, x, y), z);
      case Op::kUDiv: return Divide(x, y).first;
      case Op::kURem: return Divide(x, y).second;
      case Op::kSDiv:
        return NegateIf(b_(Op::kUDiv, Magnitude(x), Magnitude(y)), Sign(b_(Op::kXor, x, y)));
      case Op::kSRem: return NegateIf(b_(Op::kURem, Magnitude(x), Magnitude(y)), Sign(x));
      case Op::kSMulHigh: {
        const Value high = b_(Op::kISub, b_(Op::kUMulHigh, x, y), b_(Op::kAnd, Sign(x), y));
        return b_(Op::kISub, high, b_(Op::kAnd, Sign(y), x));
      }
      case Op::kLdexp: return Ldexp(x, y);
      case Op::kFrexpMantissa:
        return IfNormal(x, With(Op::kOr, With(Op::kAnd, x, ~kExponentBits), 126 << 23));
      case Op::kFrexpExponent:
        return IfNormal(x, With(Op::kISub, With(Op::kUShr, With(Op::kAnd, x, ~kSignBit), 23), 126));
      case Op::kFToHalf: return ToHalf(x);
      case Op::kHalfToF: return FromHalf(x);
      case Op::kUBitField:
        return b_(Op::kAnd, b_(Op::kUShr, x, y), With(Op::kISub, b_(Op::kShl, K(1), z), 1));
      case Op::kSBitField: {
        const Value rest = b_(Op::kISub, K(32), z);
        const Value field = b_(Op::kSShr, b_(Op::kShl, x, b_(Op::kISub, rest, y)), rest);
        return b_(Op::kSelect, With(Op::kIEq, With(Op::kAnd, z, 31), 0), K(0), field);
      }
      case Op::kBitCount: return BitCount(x);
      case Op::kBitReverse: return BitReverse(x);
      case Op::kTrailingZeros:
        return UnlessZero(x,
                          b_(Op::kBitCount, b_(Op::kAnd, b_(Op::kNot, x), With(Op::kISub, x, 1))));
      case Op::kLeadingZeros: return LeadingZeros(x);
      case Op::kShuffle: return Shuffle(x, y);
      default: throw InternalError("the IR has no expansion for this operation");
    }
  }

 private:
  Value K(uint32_t bits) { return b_.Word(bits); }
  Value With(Op op, Value x, uint32_t bits) { return b_(op, x, K(bits)); }
  Value Sign(Value x) { return With(Op::kSShr, x, 31); }
  Value NegateIf(Value x, Value sign) { return b_(Op::kISub, b_(Op::kXor, x, sign), sign); }
  Value Magnitude(Value x) { return b_(Op::kSMax, x, b_(Op::kISub, K(0), x)); }
  Value UnlessZero(Value x, Value count) {
    return b_(Op::kSelect, With(Op::kIEq, x, 0), K(~0U), count);
  }
  Value IfNormal(Value x, Value result) {
    return b_(Op::kSelect, With(Op::kIEq, With(Op::kAnd, x, kExponentBits), 0), K(0), result);
  }

  // By a multiplier of 32 bits where one is exact enough, else by Granlund and Montgomery's of 33.
  Value DivideByConstant(Value x, uint32_t divisor) {
    const int shift = std::bit_width(divisor) - 1;
    const uint64_t power = uint64_t{1} << (32 + shift);
    if (divisor - power % divisor <= uint64_t{1} << shift) {
      return With(Op::kUShr, With(Op::kUMulHigh, x, power / divisor + 1), shift);
    }
    const uint64_t excess = (uint64_t{2} << shift) - divisor;
    const Value high = With(Op::kUMulHigh, x, (excess << 32) / divisor + 1);
    const Value half = With(Op::kUShr, b_(Op::kISub, x, high), 1);
    return With(Op::kUShr, b_(Op::kIAdd, half, high), shift);
  }

  // The quotient and the remainder. A float reciprocal, scaled to just below 2^32 and refined once,
  // gives a quotient that is at most 2 too low.
  std::pair<Value, Value> Divide(Value x, Value y) {
    const auto remainder_for = [&](Value q) { return b_(Op::kISub, x, b_(Op::kIMul, q, y)); };
    if (const auto divisor = b_.function().constant(y)) {
      const Value quotient = *divisor == 0 ? K(0) : DivideByConstant(x, *divisor);
      return {quotient, remainder_for(quotient)};
    }
    Value inverse = b_(Op::kFToU, With(Op::kFMul, b_(Op::kRcp, b_(Op::kUToF, y)), 0x4f7ffffe));
    const Value error = b_(Op::kIMul, b_(Op::kISub, K(0), y), inverse);
    inverse = b_(Op::kIAdd, inverse, b_(Op::kUMulHigh, inverse, error));
    Value quotient = b_(Op::kUMulHigh, x, inverse);
    Value remainder = remainder_for(quotient);
    for (int step = 0; step < 2; ++step) {
      const Value too_low = b_(Op::kUGe, remainder, y);
      quotient = b_(Op::kSelect, too_low, With(Op::kIAdd, quotient, 1), quotient);
      remainder = b_(Op::kSelect, too_low, b_(Op::kISub, remainder, y), remainder);
    }
    return {quotient, remainder};
  }

  // In two steps, since the power alone may be out of a float's range when the result is not.
  Value Ldexp(Value x, Value exponent) {
    exponent = With(Op::kSMin, With(Op::kSMax, exponent, static_cast<uint32_t>(-252)), 254);
    const Value half = With(Op::kSShr, exponent, 1);
    for (const Value step : {half, b_(Op::kISub, exponent, half)}) {
      x = b_(Op::kFMul, x, With(Op::kShl, With(Op::kIAdd, step, 127), 23));
    }
    return x;
  }

  Value ToHalf(Value x) {
    const Value size = With(Op::kAnd, x, ~kSignBit);
    const Value odd = With(Op::kAnd, With(Op::kUShr, size, 13), 1);
    const Value rounded = b_(Op::kIAdd, With(Op::kIAdd, size, 0xfff - (112U << 23)), odd);
    const Value normal = With(Op::kUMin, With(Op::kUShr, rounded, 13), 0x7c00);
    // Adding 0.5 rounds to a multiple of 2^-24, which is the unit of a denormal half.
    const Value denormal = With(Op::kAnd, b_(Op::kFAdd, size, b_.Float(0.5)), 0x7ff);
    Value half = b_(Op::kSelect, With(Op::kULt, size, 113 << 23), denormal, normal);
    half = b_(Op::kSelect, With(Op::kUGe, size, kExponentBits + 1), K(0x7e00), half);
    return b_(Op::kOr, half, With(Op::kAnd, With(Op::kUShr, x, 16), 0x8000));
  }

  Value FromHalf(Value half) {
    const Value size = With(Op::kAnd, half, 0x7fff);
    const Value bias = b_(Op::kSelect, With(Op::kUGe, size, 0x7c00), K(224 << 23), K(112 << 23));
    const Value normal = b_(Op::kIAdd, With(Op::kShl, size, 13), bias);
    const Value denormal = b_(Op::kFMul, b_(Op::kSToF, size), b_.Float(0x1p-24F));
    const Value x = b_(Op::kSelect, With(Op::kULt, size, 0x400), denormal, normal);
    return b_(Op::kOr, x, With(Op::kShl, With(Op::kAnd, half, 0x8000), 16));
  }

  Value BitCount(Value x) {
    x = b_(Op::kISub, x, With(Op::kAnd, With(Op::kUShr, x, 1), 0x55555555));
    const Value low = With(Op::kAnd, x, 0x33333333);
    x = b_(Op::kIAdd, low, With(Op::kAnd, With(Op::kUShr, x, 2), 0x33333333));
    x = With(Op::kAnd, b_(Op::kIAdd, x, With(Op::kUShr, x, 4)), 0x0f0f0f0f);
    return With(Op::kUShr, With(Op::kIMul, x, 0x01010101), 24);
  }

  Value BitReverse(Value x) {
    for (uint32_t width = 1; width < 32; width *= 2) {
      const uint32_t mask = ~0U / ((1U << width) + 1);
      const Value down = With(Op::kAnd, With(Op::kUShr, x, width), mask);
      x = b_(Op::kOr, down, With(Op::kShl, With(Op::kAnd, x, mask), width));
    }
    return x;
  }

  Value LeadingZeros(Value x) {
    Value smeared = x;
    for (uint32_t width = 1; width < 32; width *= 2) {
      smeared = b_(Op::kOr, smeared, With(Op::kUShr, smeared, width));
    }
    return UnlessZero(x, b_(Op::kBitCount, b_(Op::kNot, smeared)));
  }

  // The loop is uniform, so that no lane has left it when another reads that lane.
  Value Shuffle(Value x, Value lane) {
    const Value wanted = With(Op::kAnd, lane, shader::kMaxWaveSize - 1);
    return b_.Repeat({K(0), K(0)}, [&](std::span<Value> state) {
      const Value read = b_(Op::kReadLane, x, state[0]);
      state[1] = b_(Op::kSelect, b_(Op::kIEq, wanted, state[0]), read, state[1]);
      state[0] = With(Op::kIAdd, state[0], 1);
      return With(Op::kIEq, state[0], shader::kMaxWaveSize);
    })[1];
  }

  Builder& b_;
};

}  // namespace

Value Expand(Builder& b, Op op, std::span<const Value> operands) {
  if (op == Op::kDot) return Expander(b).Dot(operands);
  const auto at = [&](size_t i) { return i < operands.size() ? operands[i] : kNoValue; };
  return Expander(b).Expand(op, at(0), at(1), at(2));
}

}  // namespace wavediff::backend::ir
