// Float arithmetic on all lanes at once. Each operation is a best guess and a rule for ranges.
#include <cstring>

#include "oracle/reference/step.h"

// Only code that is inlined into a Vectorized kernel gets its instruction set.
#define INLINED __attribute__((always_inline))

namespace wavediff::oracle::reference {
namespace {

// The range of every lane, exact ones too.
class Bounds {
 public:
  INLINED explicit Bounds(const Value& value) : low_(value.bits), high_(value.bits) {
    if (value.interval.None()) return;
    Blend(low_, value.low, value.interval);
    Blend(high_, value.high, value.interval);
  }
  INLINED Range operator[](int lane) const {
    return {std::bit_cast<float>(low_[lane]), std::bit_cast<float>(high_[lane])};
  }

 private:
  alignas(32) PerLane<uint32_t> low_;
  alignas(32) PerLane<uint32_t> high_;
};

struct Operands {
  Value& result;
  const Value& a;
  const Value& b;
  LaneMask active;
  bool judge;

  INLINED LaneMask Undefined() const { return (a.undefined | b.undefined) & active; }
  INLINED bool HasInterval() const { return ((a.interval | b.interval) & active).Any(); }
};

template <typename Guess>
INLINED inline void SetGuesses(const Operands& x, Guess guess) {
  uint32_t* __restrict bits = x.result.bits.data();
  for (int lane = 0; lane < kLanes; ++lane) {
    bits[lane] = std::bit_cast<uint32_t>(guess(x.a.Float(lane), x.b.Float(lane)));
  }
  x.result.interval = LaneMask();
  x.result.undefined = x.Undefined();
}

// Gives each lane that is still defined the range `range_of(lane)`.
template <typename RangeOf>
INLINED inline void SetRanges(Value& result, LaneMask active, RangeOf range_of) {
  alignas(32) PerLane<float> low;
  alignas(32) PerLane<float> high;
  for (int lane = 0; lane < kLanes; ++lane) {
    const Range range = range_of(lane);
    low[lane] = range.low;
    high[lane] = range.high;
  }
  result.undefined |=
      active & ~LanesWhere([&](int lane) INLINED { return IsDefined({low[lane], high[lane]}); });
  const LaneMask defined = active & ~result.undefined;
  result.interval = defined & LanesWhere([&](int lane) INLINED { return low[lane] != high[lane]; });
  std::memcpy(result.low.data(), low.data(), sizeof low);
  std::memcpy(result.high.data(), high.data(), sizeof high);
  // The guess at an operand can lie outside its range, but an exact result must be right.
  Blend(result.bits, result.low, defined & ~result.interval);
}

template <typename Rule>
INLINED inline void ApplyRule(const Operands& x, Rule rule) {
  const Bounds a(x.a);
  const Bounds b(x.b);
  SetRanges(x.result, x.active, [&](int lane) INLINED { return rule(a[lane], b[lane]); });
}

// For an operation that is seldom exact.
template <typename Guess, typename Rule>
INLINED inline void Approximate(const Operands& x, Guess guess, Rule rule) {
  SetGuesses(x, guess);
  if (x.judge) ApplyRule(x, rule);
}

// For one that is exact wherever `exact(a, b)` holds.
template <typename Guess, typename Exact, typename Rule>
INLINED inline void Rounded(const Operands& x, Guess guess, Exact exact, Rule rule) {
  SetGuesses(x, guess);
  if (!x.judge) return;
  if (!x.HasInterval()) {
    const LaneMask unrounded = LanesWhere([&](int lane) INLINED {
      return Both(exact(x.a.Float(lane), x.b.Float(lane)), IsOrdinary(x.result.Float(lane)));
    });
    if ((x.active & ~unrounded & ~x.result.undefined).None()) return;
  }
  ApplyRule(x, rule);
}

// For one that never rounds.
template <typename Guess, typename Rule>
INLINED inline void Unrounded(const Operands& x, Guess guess, Rule rule) {
  SetGuesses(x, guess);
  if (x.HasInterval()) ApplyRule(x, rule);
}

// For one that never rounds, and never falls as an operand grows.
template <typename Function>
INLINED inline void Monotone(const Operands& x, Function function) {
  Unrounded(x, function, [&](Range a, Range b) INLINED {
    return Range{function(a.low, b.low), function(a.high, b.high)};
  });
}

template <typename Test, typename Always, typename Never>
INLINED inline void Compare(const Operands& x, Test test, Always always, Never never) {
  SetGuesses(x, [&](float a, float b) INLINED { return test(a, b) ? 1U : 0U; });
  if (!x.HasInterval()) return;
  const Bounds a(x.a);
  const Bounds b(x.b);
  const LaneMask holds = LanesWhere([&](int lane) INLINED { return always(a[lane], b[lane]); });
  const LaneMask fails = LanesWhere([&](int lane) INLINED { return never(a[lane], b[lane]); });
  const LaneMask undefined = x.Undefined() | (x.active & ~holds & ~fails);
  FillBool(x.result, (holds & ~undefined) | (TrueLanes(x.result) & undefined));
  x.result.undefined = undefined;
}

INLINED inline bool ProductIsExact(float a, float b) { return double{a} * b == a * b; }

INLINED inline Range Fract(Range a) {
  const float whole = __builtin_floorf(a.low);
  const Range part = Subtract(a, {whole, whole});
  const bool wraps = whole != __builtin_floorf(a.high);
  return {wraps ? 0 : part.low, wraps ? 1 : part.high};
}

INLINED inline Range Moderate(Range a, float most) {
  const Range size = Abs(a);
  const bool moderate = Both(size.high <= most, Either(size.low == 0, size.low >= 1 / most));
  return {a.low, moderate ? a.high : kInfinity};
}

// A tie may go either way.
INLINED inline Range Round(Range a) {
  const float low = __builtin_rintf(a.low);
  const float high = __builtin_rintf(a.high);
  return {low - a.low == 0.5F ? low - 1 : low, a.high - high == 0.5F ? high + 1 : high};
}

INLINED inline void Difference(const Operands& x) {
  Rounded(
      x, [](float a, float b) INLINED { return a - b; },
      [](float a, float b) INLINED { return SumError(a, -b) == 0; },
      [](Range a, Range b) INLINED { return Subtract(a, b); });
}

INLINED inline void RunArithmetic(Opcode code, const Operands& x) {
  switch (code) {
    case Opcode::kAdd:
      return Rounded(
          x, [](float a, float b) INLINED { return a + b; },
          [](float a, float b) INLINED { return SumError(a, b) == 0; },
          [](Range a, Range b) INLINED { return Add(a, b); });
    case Opcode::kMultiply:
      return Rounded(
          x, [](float a, float b) INLINED { return a * b; },
          [](float a, float b) INLINED { return ProductIsExact(a, b); },
          [](Range a, Range b) INLINED { return Multiply(a, b); });
    case Opcode::kSquare:
      return Rounded(
          x, [](float a, float) INLINED { return a * a; },
          [](float a, float) INLINED { return ProductIsExact(a, a); },
          [](Range a, Range) INLINED { return Square(a); });
    case Opcode::kPreciseAdd:
      return Approximate(
          x, [](float a, float b) INLINED { return a + b; },
          [](Range a, Range b) INLINED { return PreciseAdd(a, b); });
    case Opcode::kPreciseMultiply:
      return Approximate(
          x, [](float a, float b) INLINED { return a * b; },
          [](Range a, Range b) INLINED { return PreciseMultiply(a, b); });
    case Opcode::kDivide:
      return Approximate(
          x, [](float a, float b) INLINED { return a / b; },
          [](Range a, Range b) INLINED { return Divide(a, b); });
    case Opcode::kSquareRoot:
      return Approximate(
          x, [](float a, float) INLINED { return __builtin_sqrtf(a); },
          [](Range a, Range) INLINED { return SquareRoot(a); });
    case Opcode::kInverseSquareRoot:
      return Approximate(
          x, [](float a, float) INLINED { return 1 / __builtin_sqrtf(a); },
          [](Range a, Range) INLINED { return InverseSquareRoot(a); });
    case Opcode::kFract:
      return Rounded(
          x, [](float a, float) INLINED { return a - __builtin_floorf(a); },
          [](float a, float) INLINED { return SumError(a, -__builtin_floorf(a)) == 0; },
          [](Range a, Range) INLINED { return Fract(a); });
    case Opcode::kRound:
      return Approximate(
          x, [](float a, float) INLINED { return __builtin_rintf(a); },
          [](Range a, Range) INLINED { return Round(a); });
    case Opcode::kHull:
      return Rounded(
          x, [](float a, float) INLINED { return a; },
          [](float a, float b) INLINED { return a == b; },
          [](Range a, Range b) INLINED { return Hull(a, b); });
    case Opcode::kNegate:
      return Unrounded(
          x, [](float a, float) INLINED { return -a; },
          [](Range a, Range) INLINED { return Negate(a); });
    case Opcode::kAbs:
      return Unrounded(
          x, [](float a, float) INLINED { return __builtin_fabsf(a); },
          [](Range a, Range) INLINED { return Abs(a); });
    // As on the chips, the guess for one NaN is the other operand.
    case Opcode::kMin:
      return Monotone(x, [](float a, float b) INLINED { return __builtin_fminf(a, b); });
    case Opcode::kMax:
      return Monotone(x, [](float a, float b) INLINED { return __builtin_fmaxf(a, b); });
    case Opcode::kFloor:
      return Monotone(x, [](float a, float) INLINED { return __builtin_floorf(a); });
    case Opcode::kCeil:
      return Monotone(x, [](float a, float) INLINED { return __builtin_ceilf(a); });
    case Opcode::kTrunc:
      return Monotone(x, [](float a, float) INLINED { return __builtin_truncf(a); });
    case Opcode::kRoundEven:
      return Monotone(x, [](float a, float) INLINED { return __builtin_rintf(a); });
    case Opcode::kLess:
      return Compare(
          x, [](float a, float b) INLINED { return a < b; },
          [](Range a, Range b) INLINED { return a.high < b.low; },
          [](Range a, Range b) INLINED { return a.low >= b.high; });
    case Opcode::kLessEqual:
      return Compare(
          x, [](float a, float b) INLINED { return a <= b; },
          [](Range a, Range b) INLINED { return a.high <= b.low; },
          [](Range a, Range b) INLINED { return a.low > b.high; });
    case Opcode::kEqual:
      return Compare(
          x, [](float a, float b) INLINED { return a == b; },
          [](Range a, Range b) INLINED { return Both(a.low == b.high, a.high == b.low); },
          [](Range a, Range b) INLINED { return Either(a.high<b.low, a.low> b.high); });
    default: return;
  }
}

INLINED inline void RunSum(const Step& step) {
  Value& result = step.Result();
  const int count = step.op.sources;
  alignas(32) PerLane<float> sum = {};
  alignas(32) PerLane<float> size = {};
  LaneMask interval;
  result.MakeExact();
  for (int n = 0; n < count; ++n) {
    const Value& term = step.Source(n);
    for (int lane = 0; lane < kLanes; ++lane) {
      sum[lane] += term.Float(lane);
      size[lane] += __builtin_fabsf(term.Float(lane));
    }
    interval |= term.interval;
    result.undefined |= term.undefined & step.active;
  }
  std::memcpy(result.bits.data(), sum.data(), sizeof sum);
  if (!step.judge) return;

  const auto coarseness = static_cast<float>(1 << step.op.b);
  LaneMask exact = step.active & ~interval;
  for (int n = 0; n < count && exact.Any(); ++n) {
    const Value& term = step.Source(n);
    exact &= LanesWhere(
        [&](int lane) INLINED { return SumsExactly(term.Float(lane), size[lane] * coarseness); });
  }
  const LaneMask rounded = step.active & ~exact & ~result.undefined;
  if (rounded.None()) return;

  // A float sum never falls as a term grows, so each bound follows from the terms' own.
  alignas(32) PerLane<double> low = {};
  alignas(32) PerLane<double> high = {};
  alignas(32) PerLane<double> low_size = {};
  alignas(32) PerLane<double> high_size = {};
  for (int n = 0; n < count; ++n) {
    const Bounds term(step.Source(n));
    for (int lane = 0; lane < kLanes; ++lane) {
      low[lane] += term[lane].low;
      high[lane] += term[lane].high;
      low_size[lane] += __builtin_fabsf(term[lane].low);
      high_size[lane] += __builtin_fabsf(term[lane].high);
    }
  }
  SetRanges(result, rounded, [&](int lane) INLINED {
    return RoundOut(low[lane] - AnyOrderError(count, low_size[lane] * coarseness),
                    high[lane] + AnyOrderError(count, high_size[lane] * coarseness));
  });
}

INLINED inline void RunWiden(const Step& step) {
  const Value& source = step.Source(0);
  Copy(step.Result(), source);
  const LaneMask lanes = step.active & (step.op.flag ? ~source.undefined : source.interval);
  if (!step.judge || lanes.None()) return;
  const Bounds bounds(source);
  const double error = step.op.a * kUlp;
  SetRanges(step.Result(), lanes, [&](int lane) INLINED {
    return WithError(bounds[lane].low, bounds[lane].high, error);
  });
}

INLINED inline LaneMask OrdinaryLanes(const Value& value) {
  return LanesWhere([&](int lane) INLINED { return IsOrdinary(value.Float(lane)); });
}

void RunAdmit(const Step& step) {
  Value& result = step.Result();
  Copy(result, step.Source(0));
  if (!step.judge) return;
  result.MakeUndefined(result.interval);
  AdmitFloats(result, step.active);
}

// The bits of a zero are unknown, since no operation promises its sign.
void RunFloatBits(const Step& step) {
  Value& result = step.Result();
  Copy(result, step.Source(0));
  result.MakeExact(result.Denormals());
  result.MakeUndefined(result.interval);
  if (step.op.flag) return;
  result.MakeUndefined(LanesWhere([&](int lane) { return result.bits[lane] << 1 == 0; }));
}

INLINED inline void RunIntegerToFloat(const Step& step, bool is_signed) {
  const Value& source = step.Source(0);
  Value& result = step.Result();
  const auto exact = [&](int lane) INLINED {
    return source.Int(lane) + (Both(!is_signed, source.Int(lane) < 0) ? 0x1p32 : 0.0);
  };
  for (int lane = 0; lane < kLanes; ++lane) {
    result.bits[lane] = std::bit_cast<uint32_t>(static_cast<float>(exact(lane)));
  }
  result.interval = LaneMask();
  result.undefined = source.undefined;
  if (!step.judge) return;
  const LaneMask rounded =
      LanesWhere([&](int lane) INLINED { return result.Float(lane) != exact(lane); });
  if ((rounded & step.active).Any()) {
    SetRanges(result, step.active,
              [&](int lane) INLINED { return RoundOut(exact(lane), exact(lane)); });
  }
  for (const int lane : source.interval & step.active) {
    const IntRange range = source.IntegerRange(lane);
    const bool wraps = !is_signed && range.low < 0;
    result.SetFloatRange(
        lane, wraps ? kNoRange
                    : RoundOut(static_cast<double>(range.low), static_cast<double>(range.high)));
  }
}

// The guess saturates, as the chips do.
INLINED inline void RunFloatToInteger(const Step& step, bool is_signed) {
  const Value& source = step.Source(0);
  Value& result = step.Result();
  const double least = is_signed ? -0x1p31 : 0;
  const double most = (is_signed ? 0x1p31 : 0x1p32) - 1;
  const auto truncate = [&](float value) INLINED {
    const double whole = __builtin_truncf(__builtin_isnan(value) ? 0 : value);
    const double clamped = Smaller(Larger(whole, least), most);
    return static_cast<int32_t>(clamped >= 0x1p31 ? clamped - 0x1p32 : clamped);
  };
  const auto fits = [&](float value) INLINED { return Both(value > least - 1, value < most + 1); };
  for (int lane = 0; lane < kLanes; ++lane) result.bits[lane] = truncate(source.Float(lane));
  result.MakeExact();
  if (!step.judge) return;
  const Bounds bounds(source);
  result.undefined = source.undefined | ~LanesWhere([&](int lane) INLINED {
                       return Both(fits(bounds[lane].low), fits(bounds[lane].high));
                     });
  for (const int lane : source.interval & step.active & ~result.undefined) {
    const IntRange range = {truncate(bounds[lane].low), truncate(bounds[lane].high)};
    result.SetIntegerRange(lane, range.low <= range.high ? range : IntRange{});
  }
}

}  // namespace

void AdmitFloats(Value& value, LaneMask lanes) {
  for (const int lane : lanes & ~value.Inexact() & ~Vectorized<OrdinaryLanes>(value)) {
    value.SetFloatRange(lane, RoundOut(value.Float(lane), value.Float(lane)));
    value.unflushed |= LaneMask::Lane(lane);
  }
}

void SubtractFloats(Value& result, const Value& a, const Value& b, LaneMask lanes, bool judge) {
  Vectorized<Difference>(Operands{result, a, b, lanes, judge});
}

void RunFloatOp(const Step& step) {
  const Operands operands{step.Result(), step.Source(0), step.LastSource(), step.active,
                          step.judge};
  switch (step.op.code) {
    case Opcode::kSubtract: return Vectorized<Difference>(operands);
    case Opcode::kSum: return Vectorized<RunSum>(step);
    case Opcode::kWiden: return Vectorized<RunWiden>(step);
    case Opcode::kModerate: {
      const float most = step.op.b == 0 ? 0x1p30F : 8;
      return Approximate(
          operands, [](float a, float) { return a; },
          [most](Range a, Range) { return Moderate(a, most); });
    }
    case Opcode::kAdmit: return RunAdmit(step);
    case Opcode::kFloatBits: return RunFloatBits(step);
    case Opcode::kIntToFloat: return Vectorized<RunIntegerToFloat>(step, true);
    case Opcode::kUintToFloat: return Vectorized<RunIntegerToFloat>(step, false);
    case Opcode::kFloatToInt: return Vectorized<RunFloatToInteger>(step, true);
    case Opcode::kFloatToUint: return Vectorized<RunFloatToInteger>(step, false);
    default: return Vectorized<RunArithmetic>(step.op.code, operands);
  }
}

}  // namespace wavediff::oracle::reference
