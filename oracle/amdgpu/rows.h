// One 32-bit value for each lane, and loops over all lanes that the host can vectorise.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "shader/lanes.h"

// Compiles a function twice, with and without AVX2 and FMA; the loader picks one. It only suits
// functions of an anonymous namespace, and only what is inlined into them gains.
#if defined(__x86_64__)
#define WD_VECTORISED __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define WD_VECTORISED
#endif

namespace wavediff::oracle::amdgpu {

using Row = shader::PerLane<uint32_t>;

inline float AsFloat(uint32_t bits) { return std::bit_cast<float>(bits); }
inline uint32_t AsBits(float value) { return std::bit_cast<uint32_t>(value); }

// The low `width` bits, 1 to 32 of them, as a signed number.
constexpr int32_t SignExtend(uint32_t bits, int width) {
  return static_cast<int32_t>(bits << (32 - width)) >> (32 - width);
}

void Fill(Row& row, uint32_t value);
// Lanes outside the mask keep what they held.
void CopyLanes(Row& to, const Row& from, shader::LaneMask lanes);
// 1 for a lane of the mask and 0 for the others, and the reverse.
void ExpandMask(Row& row, shader::LaneMask mask);
shader::LaneMask NonZeroLanes(const Row& row);

// What memory holds that nobody has written.
constexpr uint32_t Garbage(uint64_t seed, uint32_t index) {
  uint32_t bits = (static_cast<uint32_t>(seed) + index) * 0x9e3779b1;
  bits = (bits ^ bits >> 15 ^ static_cast<uint32_t>(seed >> 32)) * 0x85ebca6b;
  return bits ^ bits >> 13;
}
void FillWithGarbage(uint32_t* words, uint32_t count, uint64_t seed);

}  // namespace wavediff::oracle::amdgpu
