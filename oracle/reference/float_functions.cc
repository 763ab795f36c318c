// Transcendental functions, with the error bounds of Vulkan's precision table, and the operations
// that take a float apart. These go lane by lane.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "oracle/reference/step.h"

namespace wavediff::oracle::reference {
namespace {

using std::numbers::pi;

// What the host's float functions may be off by.
constexpr double kHostError = kUlp;
constexpr double kInverseTrigError = 4096 * kUlp + kHostError;
constexpr Range kOne = {1, 1};
constexpr Range kHalf = {0.5F, 0.5F};

// A rising function at both ends of a range.
template <typename Function>
Range AtEnds(Range x, Function function) {
  const float low = function(x.low);
  return {low, x.low == x.high ? low : function(x.high)};
}

// 2^-11 absolute. Vulkan promises that within one turn; beyond it the angle is scaled to turns in
// floats, so the error grows with it. The slope is at most 1, so the middle bounds the rest.
template <typename Function>
Range SineRange(Range x, Function function) {
  const float middle = x.low + (x.high - x.low) / 2;
  const double reach = Larger(double{x.high} - middle, double{middle} - x.low);
  const double size = Abs(x).high;
  if (size > 0x1p16) return kNoRange;
  const double value = function(middle);
  const double error = 0x1p-11 + kHostError + (size > pi ? 4 * kUlp * size : 0);
  return WithError(Larger(value - reach, -1.0), Smaller(value + reach, 1.0), 0, error);
}

// 3 + 2|x| ulp.
template <typename Function>
Range ExpRange(Range x, Function function) {
  const Range value = AtEnds(x, function);
  const double error = (3 + 2 * double{Abs(x).high}) * kUlp + kHostError;
  if (value.high < kSmallestNormal / 2) return {0, kSmallestNormal};
  const Range result = WithError(value.low, value.high, error);
  return {Larger(result.low, 0.0F), result.high};
}
Range Exp(Range x) {
  return ExpRange(x, [](float v) { return std::exp(v); });
}
Range Exp2(Range x) {
  return ExpRange(x, [](float v) { return std::exp2(v); });
}

// 3 ulp, and 2^-21 absolute from 0.5 to 2.
template <typename Function>
Range LogRange(Range x, Function function) {
  if (!IsDefined(x) || x.low <= 0) return kNoRange;
  const Range value = AtEnds(x, function);
  const bool near_one = x.low <= 2 && x.high >= 0.5F;
  return WithError(value.low, value.high, 3 * kUlp + kHostError, near_one ? 0x1p-21 : 0);
}
Range Log(Range x) {
  return LogRange(x, [](float v) { return std::log(v); });
}
Range Log2(Range x) {
  return LogRange(x, [](float v) { return std::log2(v); });
}

// That of exp2(y * log2(x)). A zero base needs a positive exponent, and gives zero.
Range Pow(Range x, Range y) {
  if (x.low < 0 || (x.low == 0 && y.low <= 0)) return kNoRange;
  if (x.high == 0) return {0, 0};
  const Range exponent = Multiply(y, Log2({x.low == 0 ? x.high : x.low, x.high}));
  if (!IsDefined(exponent)) return kNoRange;
  const Range result = Exp2(exponent);
  return {x.low == 0 ? 0 : result.low, result.high};
}

// The angle jumps on the negative x axis, where the sign of a zero y decides it.
Range Atan2(Range y, Range x) {
  if (x.low <= 0 && y.low <= 0 && y.high >= 0) return kNoRange;
  // Compilers divide one by the other, which needs a divisor in range.
  if (Larger(Abs(x).high, Abs(y).high) > 0x1p126F) return kNoRange;
  const auto along_x = [&](float at) {
    const Range ends = AtEnds(x, [&](float v) { return std::atan2(at, v); });
    return Range{Smaller(ends.low, ends.high), Larger(ends.low, ends.high)};
  };
  const Range angle = y.low == y.high ? along_x(y.low) : Hull(along_x(y.low), along_x(y.high));
  return WithError(angle.low, angle.high, kInverseTrigError);
}

// asin and acos inherit from atan2 with this as the other side.
Range OtherSide(Range x) {
  if (Abs(x).high > 1) return kNoRange;
  const Range square = Subtract(kOne, Square(x));
  const Range product = Multiply(Subtract(kOne, x), Add(kOne, x));
  return SquareRoot(Hull(square, product));
}

Range Asin(Range x) {
  const Range side = OtherSide(x);
  return IsDefined(side) ? Atan2(x, side) : kNoRange;
}

Range Acos(Range x) {
  Range side = OtherSide(x);
  if (!IsDefined(side)) return kNoRange;
  // This side is never negative, so the angle does not jump at -1.
  if (x.low < 0) side = {Larger(side.low, kSmallestNormal), Larger(side.high, kSmallestNormal)};
  return Atan2(side, x);
}

Range Sinh(Range x) { return Multiply(Subtract(Exp(x), Exp(Negate(x))), kHalf); }
Range Cosh(Range x) { return Multiply(Add(Exp(x), Exp(Negate(x))), kHalf); }

// Either sinh / cosh, or the same in terms of exp(2x).
Range Tanh(Range x) {
  if (Abs(x).high > 43) return kNoRange;
  const Range doubled = Exp(Add(x, x));
  const Range value =
      Hull(Divide(Sinh(x), Cosh(x)), Divide(Subtract(doubled, kOne), Add(doubled, kOne)));
  return WithError(value.low, value.high, 0, 4 * kUlp);
}

// The formula as it stands, or applied to |x| with the sign put back.
Range Asinh(Range x) {
  const Range root = SquareRoot(Add(Square(x), kOne));
  const Range direct = Log(Add(x, root));
  if (x.low >= 0 || !IsDefined(direct)) return direct;
  const Range mirrored = Log(Subtract(root, x));
  return IsDefined(mirrored) ? Hull(direct, Negate(mirrored)) : kNoRange;
}

Range Acosh(Range x) {
  return x.low < 1 ? kNoRange : Log(Add(x, SquareRoot(Subtract(Square(x), kOne))));
}

Range Atanh(Range x) {
  if (Abs(x).high >= 1) return kNoRange;
  const Range logarithm = Log(Divide(Add(kOne, x), Subtract(kOne, x)));
  return IsDefined(logarithm) ? Multiply(logarithm, kHalf) : kNoRange;
}

Range FunctionRange(Opcode code, Range x, Range y) {
  switch (code) {
    case Opcode::kSin: return SineRange(x, [](float v) { return std::sin(v); });
    case Opcode::kCos: return SineRange(x, [](float v) { return std::cos(v); });
    case Opcode::kAsin: return Asin(x);
    case Opcode::kAcos: return Acos(x);
    case Opcode::kAtan: return Atan2(x, kOne);
    case Opcode::kAtan2: return Atan2(x, y);
    case Opcode::kSinh: return Abs(x).high > 88 ? kNoRange : Sinh(x);
    case Opcode::kCosh: return Abs(x).high > 88 ? kNoRange : Cosh(x);
    case Opcode::kTanh: return Tanh(x);
    case Opcode::kAsinh: return Asinh(x);
    case Opcode::kAcosh: return Acosh(x);
    case Opcode::kAtanh: return Atanh(x);
    case Opcode::kExp: return Exp(x);
    case Opcode::kExp2: return Exp2(x);
    case Opcode::kLog: return Log(x);
    case Opcode::kLog2: return Log2(x);
    case Opcode::kPow: return Pow(x, y);
    default: return kNoRange;
  }
}

float FunctionGuess(Opcode code, float x, float y) {
  switch (code) {
    case Opcode::kSin: return std::sin(x);
    case Opcode::kCos: return std::cos(x);
    case Opcode::kAsin: return std::asin(x);
    case Opcode::kAcos: return std::acos(x);
    case Opcode::kAtan: return std::atan(x);
    case Opcode::kAtan2: return std::atan2(x, y);
    case Opcode::kSinh: return std::sinh(x);
    case Opcode::kCosh: return std::cosh(x);
    case Opcode::kTanh: return std::tanh(x);
    case Opcode::kAsinh: return std::asinh(x);
    case Opcode::kAcosh: return std::acosh(x);
    case Opcode::kAtanh: return std::atanh(x);
    case Opcode::kExp: return std::exp(x);
    case Opcode::kExp2: return std::exp2(x);
    case Opcode::kLog: return std::log(x);
    case Opcode::kLog2: return std::log2(x);
    case Opcode::kPow: return std::pow(x, y);
    default: return 0;
  }
}

int Exponent(float x) {
  int exponent = 0;
  if (std::isfinite(x)) std::frexp(x, &exponent);
  return exponent;
}

// frexp is known if the whole range has one exponent.
bool HasOneExponent(Range x) {
  return x.low == x.high || (Abs(x).low > 0 && Exponent(x.low) == Exponent(x.high));
}

// An exponent above 128 is undefined, and one below -126 may flush the result.
Range Ldexp(Range x, IntRange exponent) {
  if (!IsDefined(x) || exponent.high > 128) return kNoRange;
  const auto scaled = [&](int64_t by) {
    const int power = static_cast<int>(std::max<int64_t>(by, -400));
    return RoundOut(std::ldexp(double{x.low}, power), std::ldexp(double{x.high}, power));
  };
  const Range result = Hull(scaled(exponent.low), scaled(exponent.high));
  return exponent.low < -126 ? Hull(result, {0, 0}) : result;
}

// Compilers round to nearest or toward zero, and may flush a denormal half.
Range ThroughHalf(Range x) {
  if (Abs(x).high > 65504) return kNoRange;
  const auto below = [](float value) {
    const uint32_t nearest = FloatToHalf(value);
    const bool too_large = std::fabs(HalfToFloat(nearest)) > std::fabs(value);
    const float chopped = HalfToFloat(nearest - (too_large ? 1 : 0));
    return Smaller(HalfToFloat(nearest), std::fabs(chopped) < 0x1p-14F ? 0 : chopped);
  };
  return {below(x.low), -below(-x.high)};
}

void RunToHalf(Value& result, const Value& x, int lane) {
  result.bits[lane] = FloatToHalf(x.Float(lane));
  const Range half = x.undefined.Has(lane) ? kNoRange : ThroughHalf(x.FloatRange(lane));
  // A zero has no known sign.
  if (Abs(half).low == 0) return result.MakeUndefined(LaneMask::Lane(lane));
  const uint32_t first = FloatToHalf(half.low);
  const uint32_t last = FloatToHalf(half.high);
  result.SetIntegerRange(lane, {std::min(first, last), std::max(first, last)});
}

// Outwards, so it holds the unrounded value too. A denormal half may be flushed.
Range Narrowed(const Op& op, Range x, Range argument) {
  constexpr double kHalfUlp = 0x1p-10;
  const double growth = op.sources > 1 ? 2 * Abs(argument).high : 0;
  x = op.b == 0 ? WithError(x.low, x.high, (op.a + growth) * kHalfUlp)
                : WithError(x.low, x.high, op.a * kHalfUlp,
                            std::ldexp(1.0, -static_cast<int>(op.b)) + growth * kHalfUlp);
  if (!IsDefined(x) || Abs(x).high > 65504) return kNoRange;
  const auto below = [](float value) {
    uint32_t half = FloatToHalf(value);
    if (HalfToFloat(half) > value) half += value < 0 ? 1 : -1;
    return value > 0 && HalfToFloat(half) < 0x1p-14F ? 0 : HalfToFloat(half);
  };
  return {below(x.low), -below(-x.high)};
}

void RunLane(const Step& step, int lane) {
  const Opcode code = step.op.code;
  const Value& x = step.Source(0);
  const Value& y = step.LastSource();
  Value& result = step.Result();
  const auto set = [&](float guess, auto range) {
    result.bits[lane] = std::bit_cast<uint32_t>(guess);
    if (step.judge)
      result.SetFloatRange(lane, (x.undefined | y.undefined).Has(lane) ? kNoRange : range());
  };
  switch (code) {
    case Opcode::kLdexp:
      return set(std::ldexp(x.Float(lane), y.Int(lane)),
                 [&] { return Ldexp(x.FloatRange(lane), y.IntegerRange(lane)); });
    case Opcode::kMantissa:
      return set(std::ldexp(x.Float(lane), -Exponent(x.Float(lane))), [&] {
        const Range range = x.FloatRange(lane);
        const int exponent = Exponent(range.low);
        if (!HasOneExponent(range)) return kNoRange;
        return Range{std::ldexp(range.low, -exponent), std::ldexp(range.high, -exponent)};
      });
    case Opcode::kExponent: {
      const Range range = x.FloatRange(lane);
      const bool known = IsDefined(range) && HasOneExponent(range);
      result.bits[lane] = Exponent(known ? range.low : x.Float(lane));
      return result.MakeUndefined(known ? LaneMask() : LaneMask::Lane(lane));
    }
    case Opcode::kIsNan:
    case Opcode::kIsInf: {
      const float value = x.interval.Has(lane) ? 0 : x.Float(lane);
      result.bits[lane] = (code == Opcode::kIsNan ? std::isnan(value) : std::isinf(value)) ? 1 : 0;
      return result.MakeUndefined(x.undefined & LaneMask::Lane(lane));
    }
    case Opcode::kThroughHalf:
      return set(HalfToFloat(FloatToHalf(x.Float(lane))),
                 [&] { return ThroughHalf(x.FloatRange(lane)); });
    case Opcode::kToHalf: return RunToHalf(result, x, lane);
    case Opcode::kFromHalf:
      AdmitHalf(result, lane, x.bits[lane]);
      return result.MakeUndefined(x.Inexact() & LaneMask::Lane(lane));
    case Opcode::kNarrow:
      return set(HalfToFloat(FloatToHalf(x.Float(lane))),
                 [&] { return Narrowed(step.op, x.FloatRange(lane), y.FloatRange(lane)); });
    default:
      return set(FunctionGuess(code, x.Float(lane), y.Float(lane)),
                 [&] { return FunctionRange(code, x.FloatRange(lane), y.FloatRange(lane)); });
  }
}

bool SameInBoth(const Value& value, int lane, int other) {
  if (value.bits[lane] != value.bits[other] ||
      value.undefined.Has(lane) != value.undefined.Has(other) ||
      value.interval.Has(lane) != value.interval.Has(other)) {
    return false;
  }
  return !value.interval.Has(lane) ||
         (value.low[lane] == value.low[other] && value.high[lane] == value.high[other]);
}

}  // namespace

float HalfToFloat(uint32_t half) {
  const int exponent = static_cast<int>(half >> 10 & 31);
  const auto fraction = static_cast<float>(half & 1023);
  float size = std::ldexp(exponent == 0 ? fraction : fraction + 1024, std::max(exponent, 1) - 25);
  if (exponent == 31) size = fraction == 0 ? kInfinity : std::nanf("");
  return (half & 0x8000) != 0 ? -size : size;
}

// Rounds to nearest even.
uint32_t FloatToHalf(float value) {
  const uint32_t sign = std::signbit(value) ? 0x8000 : 0;
  const float size = std::fabs(value);
  if (std::isnan(value)) return sign | 0x7e00;
  if (size >= 65520) return sign | 0x7c00;
  const int exponent = size < 0x1p-14F ? -13 : Exponent(size);
  const auto fraction = static_cast<uint32_t>(std::rint(std::ldexp(size, 11 - exponent)));
  return sign | ((static_cast<uint32_t>(exponent + 13) << 10) + fraction);
}

void AdmitHalf(Value& value, int lane, uint32_t half) {
  const float number = HalfToFloat(half);
  value.bits[lane] = std::bit_cast<uint32_t>(number);
  const Range exact = {number, number};
  if (number != 0)
    value.SetFloatRange(lane, std::fabs(number) < 0x1p-14F ? Hull(exact, {}) : exact);
}

void RunFloatFunction(const Step& step) {
  Value& result = step.Result();
  result.MakeExact();
  int previous = -1;
  for (const int lane : step.active) {
    // Operands are often uniform.
    if (previous >= 0 && SameInBoth(step.Source(0), lane, previous) &&
        SameInBoth(step.LastSource(), lane, previous)) {
      result.CopyLane(lane, result, previous);
    } else {
      RunLane(step, lane);
    }
    previous = lane;
  }
}

}  // namespace wavediff::oracle::reference
