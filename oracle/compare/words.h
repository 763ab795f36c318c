// One word against what the reference allows for it.
#pragma once

#include <bit>
#include <cstdint>
#include <string>

#include "oracle/common/expectation.h"

namespace wavediff::oracle {

inline bool Allows(const ExpectedWord& expected, uint32_t bits) {
  const auto value = std::bit_cast<float>(bits);
  switch (expected.certainty) {
    case Certainty::kExactBits: return bits == expected.bits;
    case Certainty::kExactFloat:
      return bits == expected.bits || value == std::bit_cast<float>(expected.bits);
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
