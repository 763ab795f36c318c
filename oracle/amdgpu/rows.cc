#include "oracle/amdgpu/rows.h"

namespace wavediff::oracle::amdgpu {
namespace {

constexpr int kHalf = shader::kMaxWaveSize / 2;

constexpr auto kLaneBit = [] {
  std::array<uint32_t, kHalf> bits = {};
  for (int lane = 0; lane < kHalf; ++lane) bits[lane] = 1U << lane;
  return bits;
}();

WD_VECTORISED void FillRow(uint32_t* row, uint32_t value) {
  for (int lane = 0; lane < 2 * kHalf; ++lane) row[lane] = value;
}

WD_VECTORISED void Blend(uint32_t* __restrict to, const uint32_t* __restrict from, uint64_t lanes) {
  for (int half = 0; half < 2; ++half, to += kHalf, from += kHalf) {
    const uint32_t bits = lanes >> (half * kHalf);
#pragma clang loop unroll(disable)
    for (int lane = 0; lane < kHalf; ++lane) {
      const uint32_t take = (bits & kLaneBit[lane]) != 0 ? ~0U : 0;
      to[lane] ^= (to[lane] ^ from[lane]) & take;
    }
  }
}

WD_VECTORISED void Expand(uint32_t* __restrict row, uint64_t lanes) {
  for (int half = 0; half < 2; ++half, row += kHalf) {
    const uint32_t bits = lanes >> (half * kHalf);
#pragma clang loop unroll(disable)
    for (int lane = 0; lane < kHalf; ++lane) row[lane] = (bits & kLaneBit[lane]) != 0 ? 1 : 0;
  }
}

WD_VECTORISED uint64_t Collect(const uint32_t* row) {
  uint64_t lanes = 0;
  for (int half = 0; half < 2; ++half, row += kHalf) {
    uint32_t bits = 0;
#pragma clang loop unroll(disable)
    for (int lane = 0; lane < kHalf; ++lane) bits |= kLaneBit[lane] & (row[lane] != 0 ? ~0U : 0);
    lanes |= uint64_t{bits} << (half * kHalf);
  }
  return lanes;
}

WD_VECTORISED void Scramble(uint32_t* words, uint32_t count, uint64_t seed) {
  for (uint32_t i = 0; i < count; ++i) words[i] = Garbage(seed, i);
}

}  // namespace

void Fill(Row& row, uint32_t value) { FillRow(row.data(), value); }

void CopyLanes(Row& to, const Row& from, shader::LaneMask lanes) {
  if (&to != &from) Blend(to.data(), from.data(), lanes.bits());
}

void ExpandMask(Row& row, shader::LaneMask mask) { Expand(row.data(), mask.bits()); }

shader::LaneMask NonZeroLanes(const Row& row) { return shader::LaneMask(Collect(row.data())); }

void FillWithGarbage(uint32_t* words, uint32_t count, uint64_t seed) {
  Scramble(words, count, seed);
}

}  // namespace wavediff::oracle::amdgpu
