// Derivatives, quad operations and subgroup operations.
//
// Helpers always take part in the first two. In the rest any of them may, so a result is defined
// only in a live lane, and only if none of the helpers could change it.
#include <algorithm>
#include <cmath>

#include "oracle/reference/step.h"

namespace wavediff::oracle::reference {
namespace {

using shader::kQuadSize;
using QuadPattern = std::array<int, kQuadSize>;

LaneMask PermuteQuads(LaneMask mask, const QuadPattern& from) {
  constexpr uint64_t kFirstLanes = 0x1111111111111111;
  uint64_t bits = 0;
  for (int k = 0; k < kQuadSize; ++k) bits |= (mask.bits() >> from[k] & kFirstLanes) << k;
  return LaneMask(bits);
}

void PermuteQuads(PerLane<uint32_t>& result, const PerLane<uint32_t>& words,
                  const QuadPattern& from) {
  for (int quad = 0; quad < kLanes; quad += kQuadSize) {
    for (int k = 0; k < kQuadSize; ++k) result[quad + k] = words[quad + from[k]];
  }
}

void PermuteQuads(Value& result, const Value& value, const QuadPattern& from) {
  PermuteQuads(result.bits, value.bits, from);
  result.undefined = PermuteQuads(value.undefined, from);
  result.interval = PermuteQuads(value.interval, from);
  if (result.interval.None()) return;
  PermuteQuads(result.low, value.low, from);
  PermuteQuads(result.high, value.high, from);
}

void RunDerivative(const Step& step, const Company& company) {
  // By DerivativeKind: the lanes to subtract from, and those to subtract.
  static constexpr std::array<std::array<QuadPattern, 2>, 4> kPatterns = {{
      {{{1, 1, 1, 1}, {0, 0, 0, 0}}},
      {{{2, 2, 2, 2}, {0, 0, 0, 0}}},
      {{{1, 1, 3, 3}, {0, 0, 2, 2}}},
      {{{2, 3, 2, 3}, {0, 1, 0, 1}}},
  }};
  Value later;
  Value earlier;
  PermuteQuads(later, step.Source(0), kPatterns[step.op.a][0]);
  PermuteQuads(earlier, step.Source(0), kPatterns[step.op.a][1]);
  SubtractFloats(step.Result(), later, earlier, step.active, step.judge);
  step.Result().MakeUndefined((~step.active | company.unsure | company.split_quads).WholeQuads());
}

// Each lane reads the lane that its index names, within its group of `size` lanes.
void ReadLanes(const Step& step, uint32_t size, LaneMask readable) {
  const Value& index = step.Source(1);
  Value& result = step.Result();
  for (const int lane : step.active) {
    const int from = static_cast<int>((lane & ~(size - 1)) | (index.bits[lane] & (size - 1)));
    result.CopyLane(lane, step.Source(0), from);
    if (index.Inexact().Has(lane) || index.bits[lane] >= size || !readable.Has(from)) {
      result.MakeUndefined(LaneMask::Lane(lane));
    }
  }
}

// The lanes of a subgroup operation.
struct Members {
  LaneMask sure;      // They take part.
  LaneMask optional;  // They may.
  LaneMask unknown;   // Those of `optional` whose operand could be anything.
};

// The lanes that may be the first to take part.
LaneMask MayBeFirst(const Members& members) {
  return (members.sure | members.optional) & LaneMask::FirstN(members.sure.First() + 1);
}

void Broadcast(Value& value, int from) {
  value.bits.fill(uint32_t{value.bits[from]});
  value.undefined = value.undefined.Has(from) ? kAllLanes : LaneMask();
  value.interval = value.interval.Has(from) ? kAllLanes : LaneMask();
  if (value.interval.None()) return;
  value.low.fill(uint32_t{value.low[from]});
  value.high.fill(uint32_t{value.high[from]});
}

void RunFirst(const Step& step, const Members& members, LaneMask candidates) {
  Value& result = step.Result();
  const int first = members.sure.First();
  result.CopyLane(first, step.Source(0), first);
  if (step.judge) {
    for (const int lane : candidates) Join(result, first, step.Source(0), lane, step.op.flag);
  }
  Broadcast(result, first);
  if ((candidates & members.unknown).Any()) result.MakeUndefined(kAllLanes);
}

struct Votes {
  LaneMask guess;
  LaneMask yes;
  LaneMask maybe;
};

Votes CountVotes(const Value& vote, const Members& members) {
  const LaneMask guess = TrueLanes(vote);
  return {guess & members.sure, guess & members.sure & ~vote.Inexact(),
          (members.sure & vote.Inexact()) | (members.optional & (guess | vote.Inexact())) |
              members.unknown};
}

void RunBallot(const Step& step, const Members& members) {
  const Votes votes = CountVotes(step.Source(0), members);
  for (int half = 0; half < 2; ++half) {
    Fill(step.Result(half), static_cast<uint32_t>(votes.guess.bits() >> (32 * half)));
    if (static_cast<uint32_t>(votes.maybe.bits() >> (32 * half)) != 0) {
      step.Result(half).MakeUndefined(kAllLanes);
    }
  }
}

uint32_t Identity(Opcode code) {
  switch (code) {
    case Opcode::kIMultiply: return 1;
    case Opcode::kAnd:
    case Opcode::kUMin: return ~0U;
    case Opcode::kSMin: return 0x7fffffff;
    case Opcode::kSMax: return 0x80000000;
    case Opcode::kMultiply: return std::bit_cast<uint32_t>(1.0F);
    case Opcode::kMin: return std::bit_cast<uint32_t>(kInfinity);
    case Opcode::kMax: return std::bit_cast<uint32_t>(-kInfinity);
    default: return 0;
  }
}

// A reduction over more and more lanes.
class Reduction {
 public:
  Reduction(Opcode code, const Value& value, const Members& members)
      : code_(code), value_(value), members_(members), guess_(Identity(code)) {
    const auto identity = std::bit_cast<float>(guess_);
    range_ = {identity, identity};
  }

  void Take(int lane) {
    const bool sure = members_.sure.Has(lane);
    if (!sure && !members_.optional.Has(lane)) return;
    taken_ |= LaneMask::Lane(lane);
    if (UnitOf(code_) == Unit::kInteger) {
      if (sure) guess_ = CombineIntegers(code_, guess_, value_.bits[lane]);
      return;
    }
    if (sure)
      guess_ = std::bit_cast<uint32_t>(Combine(std::bit_cast<float>(guess_), value_.Float(lane)));
    const auto identity = std::bit_cast<float>(Identity(code_));
    const Range term = value_.FloatRange(lane);
    TakeFloat(sure ? term : Hull(term, {identity, identity}));
  }

  void Give(Value& result, int lane) const {
    result.bits[lane] = guess_;
    result.MakeExact(LaneMask::Lane(lane));
    if (UnitOf(code_) == Unit::kInteger) {
      if (!IntegerIsKnown()) result.MakeUndefined(LaneMask::Lane(lane));
    } else if ((taken_ & (value_.undefined | members_.unknown)).Any()) {
      result.MakeUndefined(LaneMask::Lane(lane));
    } else {
      const Range range = FloatRange();
      // A range of one value is the guess already, and a zero keeps its sign that way.
      if (range.low != range.high || range.low != result.Float(lane) || !IsDefined(range)) {
        result.SetFloatRange(lane, range);
      }
    }
  }

 private:
  float Combine(float a, float b) const {
    switch (code_) {
      case Opcode::kAdd: return a + b;
      case Opcode::kMultiply: return a * b;
      case Opcode::kMin: return std::fmin(a, b);
      default: return std::fmax(a, b);
    }
  }

  void TakeFloat(Range term) {
    const Range size = Abs(term);
    all_exact_ = all_exact_ && term.low == term.high;
    switch (code_) {
      case Opcode::kAdd:
        low_ += term.low;
        high_ += term.high;
        low_size_ += std::fabs(term.low);
        high_size_ += std::fabs(term.high);
        break;
      case Opcode::kMultiply:
        range_ = Multiply(range_, term);
        largest_part_ *= std::max(size.high, 1.0F);
        if (size.high > 0) smallest_part_ *= std::min(size.low > 0 ? size.low : size.high, 1.0F);
        break;
      default: range_ = {Combine(range_.low, term.low), Combine(range_.high, term.high)}; break;
    }
  }

  bool IntegerIsKnown() const {
    if ((taken_ & (value_.Inexact() | members_.unknown)).Any()) return false;
    for (const int lane : taken_& members_.optional) {
      if (CombineIntegers(code_, guess_, value_.bits[lane]) != guess_) return false;
    }
    return true;
  }

  bool SumIsExact() const {
    if (!all_exact_) return false;
    for (const int lane : taken_) {
      if (!SumsExactly(value_.Float(lane), static_cast<float>(low_size_))) return false;
    }
    return true;
  }

  Range FloatRange() const {
    const int count = taken_.Count();
    switch (code_) {
      case Opcode::kAdd:
        if (SumIsExact()) return RoundOut(low_, high_);
        return RoundOut(low_ - AnyOrderError(count, low_size_),
                        high_ + AnyOrderError(count, high_size_));
      case Opcode::kMultiply:
        // Some order of the factors might overflow or flush on the way.
        if (largest_part_ > 0x1p126 || smallest_part_ < 0x1p-125) return kNoRange;
        if (range_.low == range_.high) return range_;
        return WithError(range_.low, range_.high, count * kUlp);
      default: return range_;
    }
  }

  Opcode code_;
  const Value& value_;
  const Members& members_;
  uint32_t guess_;
  LaneMask taken_;
  Range range_;  // Of a product, minimum or maximum.
  bool all_exact_ = true;
  double low_ = 0;  // These four are a sum's.
  double high_ = 0;
  double low_size_ = 0;
  double high_size_ = 0;
  double largest_part_ = 1;  // These two are a product's.
  double smallest_part_ = 1;
};

void RunReduce(const Step& step, const Members& members) {
  const auto code = static_cast<Opcode>(step.op.a);
  Value& result = step.Result();
  const bool exclusive = step.op.b == static_cast<uint32_t>(Scan::kExclusive);
  if (exclusive || step.op.b == static_cast<uint32_t>(Scan::kInclusive)) {
    Reduction reduction(code, step.Source(0), members);
    for (int lane = 0; lane < kLanes; ++lane) {
      if (!exclusive) reduction.Take(lane);
      if (step.active.Has(lane)) reduction.Give(result, lane);
      if (exclusive) reduction.Take(lane);
    }
    return;
  }
  const int size = static_cast<int>(step.op.b);
  for (int first = 0; first < kLanes; first += size) {
    Reduction reduction(code, step.Source(0), members);
    for (int lane = first; lane < first + size; ++lane) reduction.Take(lane);
    reduction.Give(result, first);
    for (int lane = first + 1; lane < first + size; ++lane) result.CopyLane(lane, result, first);
  }
}

// Helpers count, since a compiler may read the value from any lane that is running.
void RunIsUniform(const Step& step, const Company& company) {
  const Value& value = step.Source(0);
  Copy(step.Result(), value);
  const uint32_t first = value.bits[step.active.First()];
  const LaneMask differs = LanesWhere([&](int lane) { return value.bits[lane] != first; });
  if (((differs | value.Inexact()) & step.active).Any() || company.unsure.Any()) {
    step.Result().MakeUndefined(kAllLanes);
  }
}

void RunSubgroupOp(const Step& step, const Members& members) {
  Value& result = step.Result();
  switch (step.op.code) {
    case Opcode::kShuffle: return ReadLanes(step, kLanes, members.sure);
    case Opcode::kFirst: return RunFirst(step, members, MayBeFirst(members));
    case Opcode::kFirstLive: return RunFirst(step, members, LaneMask());
    case Opcode::kElect:
      FillBool(result, LaneMask::Lane(members.sure.First()));
      return result.MakeUndefined(MayBeFirst(members).Count() > 1 ? MayBeFirst(members)
                                                                  : LaneMask());
    case Opcode::kAny: {
      const Votes votes = CountVotes(step.Source(0), members);
      Fill(result, votes.guess.Any() ? 1 : 0);
      return result.MakeUndefined(votes.yes.None() && votes.maybe.Any() ? kAllLanes : LaneMask());
    }
    case Opcode::kBallot: return RunBallot(step, members);
    default: return RunReduce(step, members);
  }
}

}  // namespace

void RunCrossLaneOp(const Step& step, const Company& company) {
  switch (step.op.code) {
    case Opcode::kDerivative: return RunDerivative(step, company);
    case Opcode::kIsUniform: return RunIsUniform(step, company);
    case Opcode::kQuadRead:
      return ReadLanes(step, kQuadSize, step.active & ~company.unsure & ~company.split_quads);
    default: break;
  }
  const LaneMask live = step.active & ~company.helpers;
  const LaneMask unknown = company.unsure & company.helpers;
  // Among helpers alone, there is only the guess to make.
  RunSubgroupOp(step, live.None()
                          ? Members{.sure = step.active}
                          : Members{live, (step.active & company.helpers) | unknown, unknown});
  LaneMask undefined = step.op.code == Opcode::kFirstLive ? LaneMask() : company.helpers;
  if (company.split || (company.unsure & ~company.helpers).Any()) undefined = kAllLanes;
  for (int n = 0; n < step.op.results; ++n) step.Result(n).MakeUndefined(undefined);
}

}  // namespace wavediff::oracle::reference
