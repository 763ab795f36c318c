// One 32-bit word in every lane of a wave, and how surely each lane's is known.
#pragma once

#include <emmintrin.h>

#include <bit>
#include <cstdint>
#include <limits>

#include "oracle/common/expectation.h"
#include "oracle/reference/range.h"
#include "shader/lanes.h"

namespace wavediff::oracle::reference {

// Of a register. A smaller wave leaves the upper ones inactive.
inline constexpr int kLanes = shader::kMaxWaveSize;
inline constexpr LaneMask kAllLanes = ~LaneMask();

// The signed values that an integer may have. The default is any.
struct IntRange {
  int64_t low = std::numeric_limits<int32_t>::min();
  int64_t high = std::numeric_limits<int32_t>::max();
  bool operator==(const IntRange&) const = default;
};

// A lane is exact unless it is in one of the two masks, and never in both. An exact float is finite
// and not denormal, and a zero stands for either sign. A bool is the integer 0 or 1.
struct alignas(32) Value {
  PerLane<uint32_t> bits;  // The value, or else the best guess.
  LaneMask interval;       // From low to high, as floats or as signed integers.
  LaneMask undefined;
  // Intervals that are so only for arithmetic: a copy gives the very denormal that is in `bits`.
  LaneMask unflushed;
  alignas(32) PerLane<uint32_t> low;
  PerLane<uint32_t> high;

  LaneMask Inexact() const { return interval | undefined; }
  LaneMask Denormals() const { return interval & unflushed; }
  float Float(int lane) const { return std::bit_cast<float>(bits[lane]); }
  int32_t Int(int lane) const { return static_cast<int32_t>(bits[lane]); }

  Range FloatRange(int lane) const {
    if (undefined.Has(lane)) return kNoRange;
    if (!interval.Has(lane)) return {Float(lane), Float(lane)};
    return {std::bit_cast<float>(low[lane]), std::bit_cast<float>(high[lane])};
  }
  IntRange IntegerRange(int lane) const {
    if (undefined.Has(lane)) return {};
    if (!interval.Has(lane)) return {Int(lane), Int(lane)};
    return {static_cast<int32_t>(low[lane]), static_cast<int32_t>(high[lane])};
  }

  void MakeExact() { interval = undefined = unflushed = LaneMask(); }
  void MakeExact(LaneMask lanes) {
    interval &= ~lanes;
    undefined &= ~lanes;
    unflushed &= ~lanes;
  }
  void MakeUndefined(LaneMask lanes) {
    interval &= ~lanes;
    undefined |= lanes;
  }
  // These two keep the best guess, but for a range of one value.
  void SetFloatRange(int lane, Range range);
  void SetIntegerRange(int lane, IntRange range);
  void CopyLane(int lane, const Value& source, int source_lane);
};

template <auto kKernel, typename... Arguments>
[[gnu::target("avx2")]] auto WithAvx2(Arguments&&... arguments) {
  return kKernel(arguments...);
}

template <auto kKernel, typename... Arguments>
[[gnu::noinline]] auto WithSse2(Arguments&&... arguments) {
  return kKernel(arguments...);
}

// Runs the copy of an always_inline function that suits the processor.
template <auto kKernel, typename... Arguments>
auto Vectorized(Arguments&&... arguments) {
  return __builtin_cpu_supports("avx2") ? WithAvx2<kKernel>(arguments...)
                                        : WithSse2<kKernel>(arguments...);
}

// The lanes for which `test(lane)` holds. The loop vectorises if the test has no branch.
template <typename Test>
[[gnu::always_inline]] inline LaneMask LanesWhere(Test test) {
  alignas(32) PerLane<int8_t> flags;
  for (int lane = 0; lane < kLanes; ++lane) flags[lane] = test(lane) ? -1 : 0;
  uint64_t bits = 0;
  for (int lane = 0; lane < kLanes; lane += 16) {
    const __m128i group = _mm_load_si128(reinterpret_cast<const __m128i*>(&flags[lane]));
    bits |= static_cast<uint64_t>(_mm_movemask_epi8(group)) << lane;
  }
  return LaneMask(bits);
}

// The lanes whose best guess is not 0.
LaneMask TrueLanes(const Value& value);
void Fill(Value& value, uint32_t bits);
void FillBool(Value& value, LaneMask true_lanes);
void Copy(Value& target, const Value& source);
// Copies only these lanes.
void Assign(Value& target, const Value& source, LaneMask lanes);
void Blend(PerLane<uint32_t>& target, const PerLane<uint32_t>& source, LaneMask lanes);
// Widens one lane of `target` to cover a lane of `other` too.
void Join(Value& target, int lane, const Value& other, int other_lane, bool is_float);

// Other lanes get their best guess, as if it were exact.
void ToExpected(const Value& value, bool is_float, LaneMask lanes, PerLane<ExpectedWord>& words);

}  // namespace wavediff::oracle::reference
