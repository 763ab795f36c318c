// Seeded random numbers (SplitMix64). The sequence is part of the case format: stored patterns are
// defined by it, so it never changes.
#pragma once

#include <cstdint>

namespace wavediff::base {

class Random {
 public:
  constexpr explicit Random(uint64_t seed) : state_(seed) {}

  constexpr uint64_t Next() {
    uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }
  // From 0 to bound - 1.
  constexpr uint32_t Below(uint64_t bound) {
    return static_cast<uint32_t>(((Next() >> 32) * bound) >> 32);
  }
  // From low to high, both included.
  constexpr int Between(int low, int high) { return low + static_cast<int>(Below(high - low + 1)); }
  constexpr bool Percent(uint32_t chance) { return Below(100) < chance; }

 private:
  uint64_t state_;
};

// A seed for one of several independent streams that stem from `seed`.
constexpr uint64_t DeriveSeed(uint64_t seed, uint64_t stream) {
  return Random(Random(seed).Next() ^ stream).Next();
}

}  // namespace wavediff::base
