// Integer and boolean operations, and those that only move values.
//
// An integer that is not exact may still have a range. That keeps an index such as
// `clamp(int(x), 0, 3)` in bounds, whatever x is.
#include <algorithm>

#include "oracle/reference/step.h"

namespace wavediff::oracle::reference {
namespace {

constexpr IntRange kAnyInteger;

int32_t Signed(uint32_t bits) { return static_cast<int32_t>(bits); }

// The guess for operands where the result is undefined only has to be harmless.
[[gnu::always_inline]] inline uint32_t Evaluate(Opcode code, uint32_t a, uint32_t b) {
  switch (code) {
    case Opcode::kIAdd: return a + b;
    case Opcode::kISubtract: return a - b;
    case Opcode::kIMultiply: return a * b;
    case Opcode::kSMultiplyHigh: return static_cast<uint32_t>(int64_t{Signed(a)} * Signed(b) >> 32);
    case Opcode::kUMultiplyHigh: return static_cast<uint32_t>(uint64_t{a} * b >> 32);
    case Opcode::kSDivide:
      return b == 0 ? ~0U : static_cast<uint32_t>(int64_t{Signed(a)} / Signed(b));
    case Opcode::kUDivide: return b == 0 ? ~0U : a / b;
    case Opcode::kSModulo: {
      if (b == 0) return a;
      const auto rest = static_cast<uint32_t>(int64_t{Signed(a)} % Signed(b));
      return rest != 0 && Signed(rest ^ b) < 0 ? rest + b : rest;
    }
    case Opcode::kUModulo: return b == 0 ? a : a % b;
    case Opcode::kAnd: return a & b;
    case Opcode::kOr: return a | b;
    case Opcode::kXor: return a ^ b;
    case Opcode::kShiftLeft: return a << (b & 31);
    case Opcode::kShiftRight: return a >> (b & 31);
    case Opcode::kShiftRightSigned: return Signed(a) >> (b & 31);
    case Opcode::kSMin: return Smaller(Signed(a), Signed(b));
    case Opcode::kSMax: return Larger(Signed(a), Signed(b));
    case Opcode::kUMin: return Smaller(a, b);
    case Opcode::kUMax: return Larger(a, b);
    case Opcode::kIEqual: return a == b ? 1 : 0;
    case Opcode::kSLess: return Signed(a) < Signed(b) ? 1 : 0;
    case Opcode::kULess: return a < b ? 1 : 0;
    case Opcode::kBitCount: return std::popcount(a);
    case Opcode::kBitReverse: return __builtin_bitreverse32(a);
    case Opcode::kLowestBit: return a == 0 ? ~0U : std::countr_zero(a);
    case Opcode::kHighestBit: return 31 - std::countl_zero(a);
    default: return 0;
  }
}

// One loop for each opcode from kCode on, so that each is compiled for its own operation.
template <Opcode kCode>
[[gnu::always_inline]] inline void EvaluateFrom(Opcode code, uint32_t* __restrict result,
                                                const uint32_t* a, const uint32_t* b) {
  if (code == kCode) {
    for (int lane = 0; lane < kLanes; ++lane) result[lane] = Evaluate(kCode, a[lane], b[lane]);
  } else if constexpr (kCode != Opcode::kHighestBit) {
    EvaluateFrom<static_cast<Opcode>(static_cast<int>(kCode) + 1)>(code, result, a, b);
  }
}

[[gnu::always_inline]] inline void EvaluateLanes(Opcode code, Value& result, const Value& a,
                                                 const Value& b) {
  EvaluateFrom<Opcode::kIAdd>(code, result.bits.data(), a.bits.data(), b.bits.data());
}

// Of exact operands.
[[gnu::always_inline]] inline LaneMask InvalidLanes(Opcode code, const Value& a, const Value& b) {
  switch (code) {
    case Opcode::kSDivide:
      return LanesWhere([&](int lane) {
        return Either(b.Int(lane) == 0, Both(a.bits[lane] == 1U << 31, b.Int(lane) == -1));
      });
    case Opcode::kSModulo:
      return LanesWhere([&](int lane) { return Either(a.Int(lane) < 0, b.Int(lane) <= 0); });
    case Opcode::kUDivide:
    case Opcode::kUModulo: return ~TrueLanes(b);
    case Opcode::kShiftLeft:
    case Opcode::kShiftRight:
    case Opcode::kShiftRightSigned: return LanesWhere([&](int lane) { return b.bits[lane] > 31; });
    default: return {};
  }
}

IntRange Decided(bool always, bool never) {
  if (always) return {1, 1};
  return never ? IntRange{0, 0} : kAnyInteger;
}

IntRange AsUnsigned(IntRange range) {
  constexpr int64_t kWrap = int64_t{1} << 32;
  if (range.low >= 0) return range;
  return range.high < 0 ? IntRange{range.low + kWrap, range.high + kWrap} : IntRange{0, kWrap - 1};
}

IntRange Product(IntRange a, IntRange b) {
  const auto [low, high] =
      std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
  return {low, high};
}

IntRange Minimum(IntRange a, IntRange b) {
  return {std::min(a.low, b.low), std::min(a.high, b.high)};
}
IntRange Maximum(IntRange a, IntRange b) {
  return {std::max(a.low, b.low), std::max(a.high, b.high)};
}

// A result that does not fit in a signed word counts as any integer.
IntRange RangeOf(Opcode code, IntRange a, IntRange b) {
  const IntRange ua = AsUnsigned(a);
  const IntRange ub = AsUnsigned(b);
  const bool known_shift = b.low == b.high && ub.high < 32;
  switch (code) {
    case Opcode::kIAdd: return {a.low + b.low, a.high + b.high};
    case Opcode::kISubtract: return {a.low - b.high, a.high - b.low};
    case Opcode::kIMultiply: return Product(a, b);
    case Opcode::kSDivide:
      return a.low >= 0 && b.low > 0 ? IntRange{a.low / b.high, a.high / b.low} : kAnyInteger;
    case Opcode::kUDivide:
      return ub.low > 0 ? IntRange{ua.low / ub.high, ua.high / ub.low} : kAnyInteger;
    case Opcode::kSModulo: return a.low >= 0 && b.low > 0 ? IntRange{0, b.high - 1} : kAnyInteger;
    case Opcode::kUModulo: return ub.low > 0 ? IntRange{0, ub.high - 1} : kAnyInteger;
    case Opcode::kAnd: return {0, std::min(ua.high, ub.high)};
    case Opcode::kOr:
    case Opcode::kXor: {
      const auto cover = std::bit_ceil(static_cast<uint64_t>(std::max(ua.high, ub.high)) + 1);
      return {code == Opcode::kOr ? std::max(ua.low, ub.low) : 0, static_cast<int64_t>(cover) - 1};
    }
    case Opcode::kShiftLeft:
      return known_shift ? Product(a, {int64_t{1} << b.low, int64_t{1} << b.low}) : kAnyInteger;
    case Opcode::kShiftRight:
      return known_shift ? IntRange{ua.low >> b.low, ua.high >> b.low} : kAnyInteger;
    case Opcode::kShiftRightSigned:
      return known_shift ? IntRange{a.low >> b.low, a.high >> b.low} : kAnyInteger;
    case Opcode::kSMin: return Minimum(a, b);
    case Opcode::kSMax: return Maximum(a, b);
    case Opcode::kUMin: return Minimum(ua, ub);
    case Opcode::kUMax: return Maximum(ua, ub);
    case Opcode::kIEqual: return Decided(false, a.high < b.low || a.low > b.high);
    case Opcode::kSLess: return Decided(a.high < b.low, a.low >= b.high);
    case Opcode::kULess: return Decided(ua.high < ub.low, ua.low >= ub.high);
    default: return kAnyInteger;
  }
}

void RunArithmetic(const Step& step) {
  const Opcode code = step.op.code;
  const Value& a = step.Source(0);
  const Value& b = step.LastSource();
  Value& result = step.Result();
  Vectorized<EvaluateLanes>(code, result, a, b);
  result.MakeExact();
  if (!step.judge) return;
  if (code >= Opcode::kSDivide && code <= Opcode::kShiftRightSigned) {
    result.undefined = Vectorized<InvalidLanes>(code, a, b);
  }
  for (const int lane : (a.Inexact() | b.Inexact()) & step.active) {
    result.SetIntegerRange(lane, RangeOf(code, a.IntegerRange(lane), b.IntegerRange(lane)));
  }
}

// The guess is always in range.
[[gnu::always_inline]] inline void RunIndex(const Step& step) {
  const Value& index = step.Source(0);
  Value& result = step.Result();
  const uint32_t count = step.op.a;
  const uint32_t stride = step.op.b;
  for (int lane = 0; lane < kLanes; ++lane) {
    result.bits[lane] = Smaller(index.bits[lane], count - 1) * stride;
  }
  result.interval = LaneMask();
  result.undefined = LanesWhere([&](int lane) { return index.bits[lane] >= count; });
  for (const int lane : index.Inexact() & step.active) {
    const IntRange range = index.IntegerRange(lane);
    const bool in_bounds = range.low >= 0 && range.high < count;
    result.SetIntegerRange(lane, in_bounds ? Product(range, {stride, stride}) : kAnyInteger);
  }
}

void RunSelect(const Step& step) {
  const Value& condition = step.Source(0);
  Value& result = step.Result();
  const LaneMask chosen = TrueLanes(condition);
  Copy(result, step.Source(2));
  Assign(result, step.Source(1), chosen);
  for (const int lane : condition.Inexact() & step.active) {
    Join(result, lane, step.Source(chosen.Has(lane) ? 2 : 1), lane, step.op.flag);
  }
}

}  // namespace

uint32_t CombineIntegers(Opcode code, uint32_t a, uint32_t b) { return Evaluate(code, a, b); }

IntRange CombineRanges(Opcode code, IntRange a, IntRange b) { return RangeOf(code, a, b); }

void RunIntegerOp(const Step& step) {
  switch (step.op.code) {
    case Opcode::kCopy: return Copy(step.Result(), step.Source(0));
    case Opcode::kSelect: return RunSelect(step);
    case Opcode::kIndex: return Vectorized<RunIndex>(step);
    case Opcode::kRequire:
      Copy(step.Result(), step.Source(0));
      return step.Result().MakeUndefined(step.Source(1).Inexact() | ~TrueLanes(step.Source(1)));
    default: return RunArithmetic(step);
  }
}

}  // namespace wavediff::oracle::reference
