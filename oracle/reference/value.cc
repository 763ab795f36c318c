#include "oracle/reference/value.h"

#include <algorithm>
#include <cstring>

namespace wavediff::oracle::reference {
namespace {

using EightWords = uint32_t __attribute__((vector_size(32)));

[[gnu::always_inline]] inline void BlendWords(uint32_t* target, const uint32_t* source,
                                              uint64_t lanes) {
  constexpr EightWords kLaneBits = {1, 2, 4, 8, 16, 32, 64, 128};
  for (int lane = 0; lane < kLanes; lane += 8) {
    EightWords kept;
    EightWords taken;
    std::memcpy(&kept, target + lane, sizeof kept);
    std::memcpy(&taken, source + lane, sizeof taken);
    kept = (kLaneBits & static_cast<uint32_t>(lanes >> lane)) != 0 ? taken : kept;
    std::memcpy(target + lane, &kept, sizeof kept);
  }
}

}  // namespace

void Value::SetFloatRange(int lane, Range range) {
  const LaneMask self = LaneMask::Lane(lane);
  if (!IsDefined(range)) return MakeUndefined(self);
  MakeExact(self);
  if (range.low == range.high) {
    bits[lane] = std::bit_cast<uint32_t>(range.low);
    return;
  }
  interval |= self;
  low[lane] = std::bit_cast<uint32_t>(range.low);
  high[lane] = std::bit_cast<uint32_t>(range.high);
}

void Value::SetIntegerRange(int lane, IntRange range) {
  constexpr IntRange kAny;
  const LaneMask self = LaneMask::Lane(lane);
  if (range == kAny || range.low < kAny.low || range.high > kAny.high) return MakeUndefined(self);
  MakeExact(self);
  bits[lane] = static_cast<uint32_t>(std::clamp<int64_t>(Int(lane), range.low, range.high));
  if (range.low == range.high) return;
  interval |= self;
  low[lane] = static_cast<uint32_t>(range.low);
  high[lane] = static_cast<uint32_t>(range.high);
}

void Value::CopyLane(int lane, const Value& source, int source_lane) {
  const LaneMask self = LaneMask::Lane(lane);
  bits[lane] = source.bits[source_lane];
  MakeExact(self);
  if (source.undefined.Has(source_lane)) undefined |= self;
  if (source.interval.Has(source_lane)) {
    interval |= self;
    if (source.unflushed.Has(source_lane)) unflushed |= self;
    low[lane] = source.low[source_lane];
    high[lane] = source.high[source_lane];
  }
}

LaneMask TrueLanes(const Value& value) {
  return LanesWhere([&](int lane) { return value.bits[lane] != 0; });
}

void Fill(Value& value, uint32_t bits) {
  value.bits.fill(bits);
  value.MakeExact();
}

void FillBool(Value& value, LaneMask true_lanes) {
  static constexpr PerLane<uint32_t> kOnes = [] {
    PerLane<uint32_t> ones;
    ones.fill(1);
    return ones;
  }();
  Fill(value, 0);
  Blend(value.bits, kOnes, true_lanes);
}

void Copy(Value& target, const Value& source) {
  target.bits = source.bits;
  target.interval = source.interval;
  target.undefined = source.undefined;
  target.unflushed = source.unflushed;
  if (source.interval.None()) return;
  target.low = source.low;
  target.high = source.high;
}

void Blend(PerLane<uint32_t>& target, const PerLane<uint32_t>& source, LaneMask lanes) {
  Vectorized<BlendWords>(target.data(), source.data(), lanes.bits());
}

void Assign(Value& target, const Value& source, LaneMask lanes) {
  Blend(target.bits, source.bits, lanes);
  const LaneMask interval = source.interval & lanes;
  target.interval = (target.interval & ~lanes) | interval;
  target.undefined = (target.undefined & ~lanes) | (source.undefined & lanes);
  if (interval.None()) return;
  target.unflushed = (target.unflushed & ~lanes) | (source.unflushed & lanes);
  Blend(target.low, source.low, interval);
  Blend(target.high, source.high, interval);
}

void Join(Value& target, int lane, const Value& other, int other_lane, bool is_float) {
  if (target.undefined.Has(lane) || other.undefined.Has(other_lane)) {
    target.MakeUndefined(LaneMask::Lane(lane));
  } else if (is_float) {
    target.SetFloatRange(lane, Hull(target.FloatRange(lane), other.FloatRange(other_lane)));
  } else {
    const IntRange a = target.IntegerRange(lane);
    const IntRange b = other.IntegerRange(other_lane);
    target.SetIntegerRange(lane, {std::min(a.low, b.low), std::max(a.high, b.high)});
  }
}

void ToExpected(const Value& value, bool is_float, LaneMask lanes, PerLane<ExpectedWord>& words) {
  const Certainty exact = is_float ? Certainty::kExactFloat : Certainty::kExactBits;
  for (int lane = 0; lane < kLanes; ++lane) {
    words[lane] = {value.bits[lane], value.Float(lane), value.Float(lane), exact, is_float};
  }
  for (const int lane : value.Inexact() & ~value.Denormals() & lanes) {
    ExpectedWord& word = words[lane];
    word.certainty = Certainty::kUndefined;
    if (!is_float || !value.interval.Has(lane)) continue;
    word.certainty = Certainty::kInterval;
    word.low = std::bit_cast<float>(value.low[lane]);
    word.high = std::bit_cast<float>(value.high[lane]);
  }
}

}  // namespace wavediff::oracle::reference
