// One word against what the reference allows for it.
#pragma once

#include <bit>
#include <cstdint>
#include <string>

#include "oracle/common/expectation.h"

namespace wavediff::oracle {

// The float that bits like the expected ones stand for, as far as its order goes.
inline float FloatLike(const ExpectedWord& expected, uint32_t bits) {
  if (expected.float_bits != 16) return std::bit_cast<float>(bits);
  return std::bit_cast<_Float16>(static_cast<uint16_t>(bits));
}

inline bool Allows(const ExpectedWord& expected, uint32_t bits) {
  if (expected.certainty == Certainty::kExactBits) return bits == expected.bits;
  const float value = FloatLike(expected, bits);
  switch (expected.certainty) {
    case Certainty::kExactBits:
    case Certainty::kExactFloat:
      return bits == expected.bits || value == FloatLike(expected, expected.bits);
    case Certainty::kInterval: return value >= expected.low && value <= expected.high;
    case Certainty::kUndefined: break;
  }
  return true;
}

// Exact, or in an interval no wider than 1/256: relative, or absolute below 1.
bool IsPinned(const ExpectedWord& expected);

std::string ExpectedText(const ExpectedWord& expected);

// Printed in the type of the word that it is compared with.
std::string ActualText(const ExpectedWord& expected, uint32_t bits);

// Words that a shader wrote, and how many of them the reference pinned down.
struct WordCount {
  uint64_t written = 0;
  uint64_t pinned = 0;

  WordCount& operator+=(const WordCount& other) {
    written += other.written;
    pinned += other.pinned;
    return *this;
  }
  double Share() const {
    return written == 0 ? 0 : static_cast<double>(pinned) / static_cast<double>(written);
  }
};

WordCount CountWords(const Expectation& expectation);

}  // namespace wavediff::oracle
