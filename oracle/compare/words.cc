#include "oracle/compare/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace wavediff::oracle {

namespace {

// The number that a bound, or a word as FloatLike gives it, stands for.
double Meant(const ExpectedWord& expected, float value) {
  if (expected.float_bits != 64) return value;
  return std::bit_cast<double>(uint64_t{std::bit_cast<uint32_t>(value)} << 32);
}

std::string FloatText(const ExpectedWord& expected, float value) {
  if (expected.float_bits != 64) return fmt::format("{}", value);
  return fmt::format("about {:.7}", Meant(expected, value));
}

}  // namespace

bool IsPinned(const ExpectedWord& expected) {
  if (expected.certainty != Certainty::kInterval)
    return expected.certainty != Certainty::kUndefined;
  const double low = Meant(expected, expected.low);
  const double high = Meant(expected, expected.high);
  return high - low <= std::max(1.0, std::min(std::abs(low), std::abs(high))) / 256;
}

std::string ExpectedText(const ExpectedWord& expected) {
  if (expected.certainty == Certainty::kUndefined) return "anything";
  if (expected.certainty == Certainty::kInterval)
    return FloatText(expected, expected.low) + " to " + FloatText(expected, expected.high);
  return ActualText(expected, expected.bits);
}

std::string ActualText(const ExpectedWord& expected, uint32_t bits) {
  if (expected.is_float) {
    const float value = FloatLike(expected, bits);
    return std::isnan(value) ? fmt::format("NaN ({:#x})", bits) : FloatText(expected, value);
  }
  const auto value = static_cast<int32_t>(bits);
  return value > -0x10000 && value < 0x10000 ? fmt::format("{}", value)
                                             : fmt::format("{:#010x}", bits);
}

WordCount CountWords(const Expectation& expectation) {
  WordCount count;
  for (const ExpectedWave& wave : expectation.waves) {
    for (const ExpectedOutput& output : wave.outputs) {
      const LaneMask lanes = output.written & wave.survivors & ~wave.undecided;
      count.written += (lanes | (wave.undecided & wave.launched)).Count();
      for (const int lane : lanes) count.pinned += IsPinned(output.values[lane]) ? 1 : 0;
    }
  }
  const auto add = [&](const ExpectedMemoryWord& word) {
    if (word.written && !word.has_parts)
      count += {.written = 1, .pinned = IsPinned(word.value) ? 1U : 0U};
  };
  for (const std::vector<ExpectedMemoryWord>& buffer : expectation.buffers)
    std::ranges::for_each(buffer, add);
  std::ranges::for_each(expectation.parts, add, &ExpectedPart::word);
  // If all that a shader does is to discard some of its pixels, the fate of each counts as a word.
  if (count.written > 0) return count;
  for (const ExpectedWave& wave : expectation.waves) {
    const LaneMask decided = wave.launched & ~wave.undecided;
    if ((decided & wave.survivors).None() || (decided & ~wave.survivors).None()) continue;
    count += {.written = static_cast<uint64_t>(wave.launched.Count()),
              .pinned = static_cast<uint64_t>(decided.Count())};
  }
  return count;
}

}  // namespace wavediff::oracle
