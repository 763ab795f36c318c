#include "oracle/compare/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace wavediff::oracle {

bool IsPinned(const ExpectedWord& expected) {
  if (expected.certainty != Certainty::kInterval)
    return expected.certainty != Certainty::kUndefined;
  const float size = std::max(1.0F, std::min(std::abs(expected.low), std::abs(expected.high)));
  return expected.high - expected.low <= size / 256;
}

std::string ExpectedText(const ExpectedWord& expected) {
  if (expected.certainty == Certainty::kUndefined) return "anything";
  if (expected.certainty == Certainty::kInterval)
    return fmt::format("{} to {}", expected.low, expected.high);
  return ActualText(expected, expected.bits);
}

std::string ActualText(const ExpectedWord& expected, uint32_t bits) {
  if (expected.is_float) {
    const auto value = std::bit_cast<float>(bits);
    return std::isnan(value) ? fmt::format("NaN ({:#x})", bits) : fmt::format("{}", value);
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
  for (const std::vector<ExpectedMemoryWord>& buffer : expectation.buffers) {
    for (const ExpectedMemoryWord& word : buffer) {
      if (word.written) count += {.written = 1, .pinned = IsPinned(word.value) ? 1U : 0U};
    }
  }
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
