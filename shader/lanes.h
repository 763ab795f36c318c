// Lanes of a wave. Lanes 4q to 4q+3 are quad q: top left, top right, bottom left, bottom right.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace wavediff::shader {

// The lanes that a mask or a PerLane can hold. How many a wave has is Inputs::wave_size.
inline constexpr int kMaxWaveSize = 64;
inline constexpr int kQuadSize = 4;
inline constexpr int kMaxQuads = kMaxWaveSize / kQuadSize;

template <typename T>
using PerLane = std::array<T, kMaxWaveSize>;

// A set of lanes. `for (int lane : mask)` visits them from the lowest.
class LaneMask {
 public:
  constexpr LaneMask() = default;
  constexpr explicit LaneMask(uint64_t bits) : bits_(bits) {}
  static constexpr LaneMask Lane(int lane) { return LaneMask(uint64_t{1} << lane); }
  static constexpr LaneMask Quad(int quad) { return LaneMask(uint64_t{15} << (quad * kQuadSize)); }
  static constexpr LaneMask FirstN(int count) {
    return LaneMask(count >= kMaxWaveSize ? ~uint64_t{0} : (uint64_t{1} << count) - 1);
  }

  constexpr uint64_t bits() const { return bits_; }
  constexpr bool Has(int lane) const { return ((bits_ >> lane) & 1) != 0; }
  constexpr bool Any() const { return bits_ != 0; }
  constexpr bool None() const { return bits_ == 0; }
  constexpr int Count() const { return std::popcount(bits_); }
  // The lowest lane, or kMaxWaveSize if there is none.
  constexpr int First() const { return std::countr_zero(bits_); }
  // Every lane of each quad that has a lane in this mask.
  constexpr LaneMask WholeQuads() const {
    const uint64_t pairs = bits_ | (bits_ >> 1);
    return LaneMask(((pairs | (pairs >> 2)) & 0x1111111111111111) * 15);
  }

  constexpr LaneMask operator~() const { return LaneMask(~bits_); }
  constexpr LaneMask operator&(LaneMask other) const { return LaneMask(bits_ & other.bits_); }
  constexpr LaneMask operator|(LaneMask other) const { return LaneMask(bits_ | other.bits_); }
  constexpr LaneMask operator^(LaneMask other) const { return LaneMask(bits_ ^ other.bits_); }
  constexpr LaneMask& operator&=(LaneMask other) { return *this = *this & other; }
  constexpr LaneMask& operator|=(LaneMask other) { return *this = *this | other; }
  constexpr bool operator==(const LaneMask&) const = default;

  struct Iterator {
    uint64_t rest;
    constexpr int operator*() const { return std::countr_zero(rest); }
    constexpr void operator++() { rest &= rest - 1; }
    constexpr bool operator==(const Iterator&) const = default;
  };
  constexpr Iterator begin() const { return {bits_}; }
  constexpr Iterator end() const { return {0}; }

 private:
  uint64_t bits_ = 0;
};

}  // namespace wavediff::shader
