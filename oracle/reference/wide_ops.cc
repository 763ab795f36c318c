// Operations on 64-bit integers and doubles, lane by lane. An integer is exact or undefined.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <vector>

#include "oracle/reference/step.h"

namespace wavediff::oracle::reference {
namespace {

using enum Opcode;

// Between these, the high word is an ordinary float.
constexpr double kLeast = 0x1p-1000;
constexpr double kMost = 0x1p1000;

struct Span {
  double low = 0;
  double high = 0;

  double Size() const { return std::max(std::fabs(low), std::fabs(high)); }
  bool IsOne() const { return low == high; }
};
using Maybe = std::optional<Span>;

// A result rounded to nearest, and the sign of what that lost.
struct Rounded {
  double value;
  double error;

  double Down() const { return error < 0 ? std::nextafter(value, -INFINITY) : value; }
  double Up() const { return error > 0 ? std::nextafter(value, INFINITY) : value; }
};

Rounded Sum(double a, double b) {
  const double sum = a + b;
  const double b_part = sum - a;
  return {sum, (a - (sum - b_part)) + (b - b_part)};
}

Rounded Product(double a, double b) {
  const double product = a * b;
  if (product == 0 && a != 0 && b != 0) return {0, (a < 0) == (b < 0) ? 1.0 : -1.0};
  return {product, std::fma(a, b, -product)};
}

Span Hull(Span a, Span b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }
Span Abs(Span a) { return {std::max({a.low, -a.high, 0.0}), a.Size()}; }
Span Negate(Span a) { return {-a.high, -a.low}; }
Span Add(Span a, Span b) { return {Sum(a.low, b.low).Down(), Sum(a.high, b.high).Up()}; }
Span Widened(Span a, double error) { return Add(a, {-error, error}); }

Span OverCorners(Span a, Span b, auto at) {
  return Hull(Hull(at(a.low, b.low), at(a.low, b.high)),
              Hull(at(a.high, b.low), at(a.high, b.high)));
}

Span Multiply(Span a, Span b) {
  return OverCorners(
      a, b, [](double x, double y) { return Span{Product(x, y).Down(), Product(x, y).Up()}; });
}

// Vulkan asks no more of a double's division and roots than of a float's.
Span AsGoodAsFloat(Span a, double ulps) {
  return {a.low - std::fabs(a.low) * ulps * kUlp, a.high + std::fabs(a.high) * ulps * kUlp};
}

Maybe Divide(Span a, Span b) {
  if (Abs(b).low < 0x1p-126 || b.Size() > 0x1p126) return std::nullopt;
  int exponent = 0;
  if (b.IsOne() && std::fabs(std::frexp(b.low, &exponent)) == 0.5)
    return Multiply(a, {1 / b.low, 1 / b.low});
  return AsGoodAsFloat(OverCorners(a, b, [](double x, double y) { return Span{x / y, x / y}; }), 3);
}

int Exponent(double x) { return x == 0 ? 0 : std::ilogb(x) + 1; }
bool HasOneExponent(Span x) {
  return x.IsOne() || (Abs(x).low > 0 && Exponent(x.low) == Exponent(x.high));
}

Maybe Arithmetic(Opcode code, Span a, Span b) {
  const auto each = [&](double (*function)(double)) {
    return Span{function(a.low), function(a.high)};
  };
  switch (code) {
    case kAdd: return Add(a, b);
    case kSubtract: return Add(a, Negate(b));
    case kMultiply: return Multiply(a, b);
    case kSquare: return Multiply(Abs(a), Abs(a));
    case kPreciseAdd: return Span{a.low + b.low, a.high + b.high};
    case kPreciseMultiply:
      if (a.Size() * b.Size() < kLeast) return Multiply(a, b);
      return OverCorners(a, b, [](double x, double y) { return Span{x * y, x * y}; });
    case kDivide: return Divide(a, b);
    case kSquareRoot: return a.low < 0 ? Maybe() : AsGoodAsFloat(each(std::sqrt), 5);
    case kInverseSquareRoot:
      if (a.low <= 0) return std::nullopt;
      return AsGoodAsFloat({1 / std::sqrt(a.high), 1 / std::sqrt(a.low)}, 3);
    case kNegate: return Negate(a);
    case kAbs: return Abs(a);
    case kMin: return Span{std::min(a.low, b.low), std::min(a.high, b.high)};
    case kMax: return Span{std::max(a.low, b.low), std::max(a.high, b.high)};
    case kFloor: return each(std::floor);
    case kCeil: return each(std::ceil);
    case kTrunc: return each(std::trunc);
    case kRoundEven: return each(std::rint);
    case kRound: {
      const Span whole = each(std::rint);
      return Span{whole.low - (whole.low - a.low == 0.5 ? 1 : 0),
                  whole.high + (a.high - whole.high == 0.5 ? 1 : 0)};
    }
    case kFract: return each(std::floor).IsOne() ? Add(a, Negate(each(std::floor))) : Span{0, 1};
    case kHull: return Hull(a, b);
    case kModerate:
      return a.Size() <= 0x1p30 && (Abs(a).low == 0 || Abs(a).low >= 0x1p-30) ? a : Maybe();
    case kMantissa:
      if (!HasOneExponent(a)) return std::nullopt;
      return Span{std::ldexp(a.low, -Exponent(a.low)), std::ldexp(a.high, -Exponent(a.low))};
    default: return std::nullopt;
  }
}

// Of terms with `fraction` bits. If each is a multiple of the ulp of their total size, none rounds.
Span SumInAnyOrder(std::span<const Span> terms, int fraction) {
  Span sum;
  double size = 0;
  for (const Span term : terms) {
    sum = Add(sum, term);
    size += term.Size();
  }
  const double ulp = std::ldexp(1.0, Exponent(size) - 1 - fraction);
  const auto is_multiple = [&](Span term) { return term.IsOne() && std::fmod(term.low, ulp) == 0; };
  if (size == 0 || std::ranges::all_of(terms, is_multiple)) return sum;
  return Widened(sum, static_cast<double>(terms.size()) * std::max(ulp, kLeast));
}

std::optional<uint64_t> Integer(Opcode code, uint64_t a, uint64_t b) {
  const auto x = static_cast<int64_t>(a);
  const auto y = static_cast<int64_t>(b);
  if (code >= kShiftLeft && code <= kShiftRightSigned && b > 63) return std::nullopt;
  if (code >= kSDivide && code <= kUModulo && b == 0) return std::nullopt;
  switch (code) {
    case kIAdd: return a + b;
    case kISubtract: return a - b;
    case kIMultiply: return a * b;
    case kSMultiplyHigh: return static_cast<__int128>(x) * y >> 64;
    case kUMultiplyHigh: return static_cast<unsigned __int128>(a) * b >> 64;
    case kSDivide: return x == INT64_MIN && y == -1 ? std::optional<uint64_t>() : x / y;
    case kUDivide: return a / b;
    case kSModulo: return x < 0 || y < 0 ? std::optional<uint64_t>() : a % b;
    case kUModulo: return a % b;
    case kAnd: return a & b;
    case kOr: return a | b;
    case kXor: return a ^ b;
    case kShiftLeft: return a << b;
    case kShiftRight: return a >> b;
    case kShiftRightSigned: return x >> b;
    case kSMin: return std::min(x, y);
    case kSMax: return std::max(x, y);
    case kUMin: return std::min(a, b);
    case kUMax: return std::max(a, b);
    case kIEqual: return a == b;
    case kSLess: return x < y;
    case kULess: return a < b;
    case kBitCount: return std::popcount(a);
    case kBitReverse: return __builtin_bitreverse64(a);
    case kLowestBit: return a == 0 ? -1 : std::countr_zero(a);
    case kHighestBit: return 63 - std::countl_zero(a);
    default: return std::nullopt;
  }
}

// The pair of words at `low` and `high`, in one lane.
struct Pair {
  Value& low;
  Value& high;
  int lane;

  uint64_t Bits() const { return low.bits[lane] | uint64_t{high.bits[lane]} << 32; }
  double Guess() const { return std::bit_cast<double>(Bits()); }
  bool IsExact() const { return !(low.Inexact() | high.Inexact()).Has(lane); }

  Maybe Range() const {
    if (high.undefined.Has(lane)) return std::nullopt;
    IntRange rest = low.IntegerRange(lane);
    if (high.interval.Has(lane) || (rest.low < 0) != (rest.high < 0)) rest = {0, -1};
    const auto with_high = [&](float word) {
      const uint64_t top = uint64_t{std::bit_cast<uint32_t>(word)} << 32;
      const auto first = std::bit_cast<double>(top | static_cast<uint32_t>(rest.low));
      const auto last = std::bit_cast<double>(top | static_cast<uint32_t>(rest.high));
      return Span{std::min(first, last), std::max(first, last)};
    };
    const Span span =
        Hull(with_high(high.FloatRange(lane).low), with_high(high.FloatRange(lane).high));
    return Abs(span).low < kLeast && span.Size() > 0 ? Hull(span, {-kLeast, kLeast}) : span;
  }

  void Set(uint64_t bits, bool is_defined) const {
    high.bits[lane] = bits >> 32;
    low.bits[lane] = static_cast<uint32_t>(bits);
    for (Value* word : {&low, &high}) {
      word->MakeExact(LaneMask::Lane(lane));
      if (!is_defined) word->MakeUndefined(LaneMask::Lane(lane));
    }
  }

  void Set(double guess, Maybe range) const {
    const bool is_defined = range && range->low >= -kMost && range->high <= kMost;
    Set(std::bit_cast<uint64_t>(is_defined && range->IsOne() ? range->low : guess), is_defined);
    if (!is_defined || (range->IsOne() && (range->low == 0 || range->Size() >= kLeast))) return;
    const auto outward = [](double x) {
      return x == 0 || std::fabs(x) >= kLeast ? x : x < 0 ? -kLeast : 0;
    };
    const auto first = std::bit_cast<uint64_t>(outward(range->low));
    const auto last = std::bit_cast<uint64_t>(-outward(-range->high));
    const auto top = [](uint64_t bits) {
      return std::bit_cast<float>(static_cast<uint32_t>(bits >> 32));
    };
    high.SetFloatRange(lane, {top(first), top(last)});
    const auto [least, most] =
        std::minmax({static_cast<int32_t>(first), static_cast<int32_t>(last)});
    const bool is_narrow = first >> 31 == last >> 31;
    low.SetIntegerRange(lane, is_narrow ? IntRange{least, most} : IntRange{});
  }
};

class WideLane {
 public:
  WideLane(const Step& step, int lane) : step_(step), lane_(lane) {}

  void Run() const {
    const auto code = static_cast<Opcode>(step_.op.a);
    if (step_.op.code == kToDouble) {
      const Range range = step_.Source(0).FloatRange(lane_);
      return Result().Set(step_.Source(0).Float(lane_), Span{range.low, range.high});
    }
    if (step_.op.code == kFromDouble) return ToFloat();
    if (step_.op.code == kWideReduce) return Reduce(code);
    if (step_.op.flag) return RunOnDoubles(code);
    if (code == kIntToFloat || code == kUintToFloat) return FromInteger(code == kIntToFloat);
    const std::optional<uint64_t> bits = Integer(code, Source(0).Bits(), Last().Bits());
    SetInteger(bits.value_or(0), bits && Source(0).IsExact() && Last().IsExact());
  }

  void Widen(double error) const {
    const Maybe range = Result().Range();
    const auto code = static_cast<Opcode>(step_.op.a);
    const bool is_sum = code == kAdd || code == kSubtract || code == kSum;
    if (!range) return;
    double size = is_sum ? 0 : range->Size();
    for (int n = 0; is_sum && n < Count(); ++n) size += Source(n).Range().value_or(Span()).Size();
    Result().Set(Result().Guess(), Widened(*range, size * error));
  }

 private:
  int Count() const { return step_.op.sources / 2; }
  Pair Result() const { return {step_.Result(0), step_.Result(step_.op.results - 1), lane_}; }
  Pair Source(int n) const { return SourceIn(n, lane_); }
  Pair SourceIn(int n, int lane) const {
    return {step_.Result(step_.op.results + 2 * n), step_.Result(step_.op.results + 2 * n + 1),
            lane};
  }
  Pair Last() const { return Source(Count() - 1); }

  // A result of one word is the low one.
  void SetInteger(uint64_t bits, bool is_defined) const { Result().Set(bits, is_defined); }

  void ToFloat() const {
    const Maybe range = Source(0).Range();
    step_.Result().bits[lane_] = std::bit_cast<uint32_t>(static_cast<float>(Source(0).Guess()));
    if (step_.judge)
      step_.Result().SetFloatRange(lane_, range ? RoundOut(range->low, range->high) : kNoRange);
  }

  void FromInteger(bool is_signed) const {
    const uint64_t bits = Source(0).Bits();
    const long double exact = is_signed ? static_cast<int64_t>(bits) * 1.0L : bits * 1.0L;
    const auto nearest = static_cast<double>(exact);
    const Rounded rounded = {nearest, static_cast<double>(exact - nearest)};
    SetDouble(nearest, Source(0).IsExact() ? Span{rounded.Down(), rounded.Up()} : Maybe());
  }

  void SetDouble(double guess, Maybe range) const {
    if (step_.judge) return Result().Set(guess, range);
    Result().Set(std::bit_cast<uint64_t>(guess), true);
  }

  void ToInteger(bool is_signed, Maybe range) const {
    const double least = is_signed ? -0x1p63 : 0;
    const double end = is_signed ? 0x1p63 : 0x1p64;
    const double whole = std::trunc(range ? range->low : Source(0).Guess());
    const bool fits = whole >= least && whole < end;
    const uint64_t bits = !fits       ? 0
                          : is_signed ? static_cast<uint64_t>(static_cast<int64_t>(whole))
                                      : static_cast<uint64_t>(whole);
    SetInteger(bits, fits && range && std::trunc(range->high) == whole);
  }

  void Compare(Opcode code, Maybe a, Maybe b) const {
    const auto holds = [code](double x, double y) {
      return code == kLess ? x < y : code == kLessEqual ? x <= y : x == y;
    };
    const bool always = a && b && holds(a->high, b->low) && holds(a->low, b->high);
    const bool never =
        a && b && (code == kEqual ? a->high < b->low || a->low > b->high : !holds(a->low, b->high));
    const bool guess = holds(Source(0).Guess(), Last().Guess());
    SetInteger(step_.judge && (always || never) ? always : guess, always || never);
  }

  void RunOnDoubles(Opcode code) const {
    const double x = Source(0).Guess();
    const Maybe a = Source(0).Range();
    switch (code) {
      case kLess:
      case kLessEqual:
      case kEqual: return Compare(code, a, Last().Range());
      case kFloatToInt:
      case kFloatToUint: return ToInteger(code == kFloatToInt, a);
      case kIsNan: return SetInteger(std::isnan(x), a.has_value());
      case kIsInf: return SetInteger(std::isinf(x), a.has_value());
      case kExponent: return SetInteger(Exponent(a ? a->low : 0), a && HasOneExponent(*a));
      case kLdexp: {
        const auto by = std::clamp<int64_t>(static_cast<int64_t>(Last().Bits()), -901, 901);
        const double factor = std::ldexp(1.0, static_cast<int>(by));
        const bool is_known = a && Last().IsExact() && std::abs(by) <= 900;
        return SetDouble(x * factor, is_known ? Multiply(*a, {factor, factor}) : Maybe());
      }
      case kWiden:
        return SetDouble(x, a && !a->IsOne() ? Widened(*a, a->Size() * step_.op.b * 0x1p-52) : a);
      case kSum: return Combine(kAdd, 52, Count(), [&](int n) { return Source(n); });
      default: break;
    }
    const double y = Last().Guess();
    const Maybe b = Last().Range();
    const Opcode rounded = code == kAdd || code == kSubtract      ? kPreciseAdd
                           : code == kMultiply || code == kSquare ? kPreciseMultiply
                                                                  : code;
    const double second = code == kSubtract ? -y : y;
    const Span guess = Arithmetic(rounded, {x, x}, {second, second}).value_or(Span());
    SetDouble(code == kDivide ? x / y : std::midpoint(guess.low, guess.high),
              a && b ? Arithmetic(code, *a, *b) : Maybe());
  }

  // Floats with this many bits of fraction, in any order.
  void Combine(Opcode code, int fraction, int count, auto operand) const {
    std::vector<Span> ranges;
    double guess = code == kMultiply ? 1 : 0;
    for (int n = 0; n < count; ++n) {
      const double x = operand(n).Guess();
      guess = code == kAdd        ? guess + x
              : code == kMultiply ? guess * x
              : n == 0            ? x
              : code == kMin      ? std::min(guess, x)
                                  : std::max(guess, x);
      if (const Maybe range = operand(n).Range()) ranges.push_back(*range);
    }
    if (std::ssize(ranges) != count || (count == 0 && code != kAdd && code != kMultiply))
      return SetDouble(guess, std::nullopt);
    if (code == kAdd) return SetDouble(guess, SumInAnyOrder(ranges, fraction));
    Span result = code == kMultiply ? Span{1, 1} : ranges[0];
    double largest = 1;
    double smallest = 1;
    for (const Span range : ranges) {
      result = *Arithmetic(code, result, range);
      largest *= std::max(range.Size(), 1.0);
      smallest *= Abs(range).low == 0 ? 1 : std::min(Abs(range).low, 1.0);
    }
    if (code != kMultiply) return SetDouble(guess, result);
    // No order of the factors may overflow or flush.
    const double most = fraction > 10 ? kMost : 0x1p13;
    SetDouble(guess, largest > most || smallest < 1 / most
                         ? Maybe()
                         : Widened(result, result.Size() * std::ldexp(count, -fraction)));
  }

  void Reduce(Opcode code) const {
    std::vector<int> lanes;
    for (const int lane : LaneMask(Source(1).Bits()) & step_.active) lanes.push_back(lane);
    if (step_.op.b != 0) {
      Combine(code, static_cast<int>(step_.op.b), static_cast<int>(lanes.size()),
              [&](int n) { return SourceIn(0, lanes[n]); });
    } else {
      uint64_t bits = WideIdentity(code);
      bool is_exact = true;
      for (const int lane : lanes) {
        bits = CombineWide(code, bits, SourceIn(0, lane).Bits());
        is_exact &= SourceIn(0, lane).IsExact();
      }
      SetInteger(bits, is_exact);
    }
    if (!Source(1).IsExact()) SetInteger(Result().Bits(), false);
  }

  const Step& step_;
  int lane_;
};

}  // namespace

uint64_t WideIdentity(Opcode code) {
  switch (code) {
    case kMultiply: return std::bit_cast<uint64_t>(1.0);
    case kMin: return std::bit_cast<uint64_t>(double{kInfinity});
    case kMax: return std::bit_cast<uint64_t>(-double{kInfinity});
    case kIMultiply: return 1;
    case kSMin: return INT64_MAX;
    case kSMax: return INT64_MIN;
    case kUMin:
    case kAnd: return ~uint64_t{0};
    default: return 0;
  }
}

uint64_t CombineWide(Opcode code, uint64_t a, uint64_t b) {
  return Integer(code, a, b).value_or(0);
}

void RunWideOp(const Step& step) {
  for (int n = 0; n < step.op.results; ++n) step.Result(n).MakeExact();
  for (const int lane : step.active) WideLane(step, lane).Run();
}

void WidenDouble(const Step& step, double error) {
  for (const int lane : step.active) WideLane(step, lane).Widen(error);
}

}  // namespace wavediff::oracle::reference
