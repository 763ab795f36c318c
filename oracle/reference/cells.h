// Each buffer is kept in cells as large as its smallest access. A value whose bits are known is
// spread over its cells. Any other is whole in its first cell, and the rest are undefined.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "oracle/reference/step.h"

namespace wavediff::oracle::reference {

inline bool IsExact(const ExpectedWord& word) { return word.certainty <= Certainty::kExactFloat; }

// A float zero may have either sign.
inline bool HasKnownBits(const ExpectedWord& word) {
  return word.certainty == Certainty::kExactBits ||
         (word.certainty == Certainty::kExactFloat &&
          word.bits << (word.float_bits == 16 ? 17 : 1) != 0);
}

inline void ReadWord(Value& result, int lane, const ExpectedWord& word, const Access& access) {
  const bool as_half = access.is_float && access.bytes == 2;
  result.bits[lane] = word.bits;
  if (as_half) AdmitHalf(result, lane, word.bits);
  if (word.certainty == Certainty::kExactBits) return;
  if (access.is_float && word.certainty == Certainty::kInterval) {
    result.SetFloatRange(lane, {word.low, word.high});
  } else if (access.is_float ? !IsExact(word) : !HasKnownBits(word)) {
    result.MakeUndefined(LaneMask::Lane(lane));
  }
}

inline ExpectedWord RawWord(uint32_t bits) {
  const auto value = std::bit_cast<float>(bits);
  return {bits, value, value, Certainty::kExactBits, false};
}

// Some bytes of a value.
inline ExpectedWord PieceOf(const ExpectedWord& value, uint32_t first, uint32_t bytes) {
  ExpectedWord piece = RawWord(value.bits >> 8 * first & ~0U >> (32 - 8 * bytes));
  if (!HasKnownBits(value)) piece.certainty = Certainty::kUndefined;
  return piece;
}

inline void FillCells(std::vector<ExpectedMemoryWord>& cells, const std::vector<uint32_t>& words,
                      uint32_t shift) {
  const uint8_t bytes = 1 << shift;
  cells.assign(words.size() * 4 >> shift, {.value = RawWord(0), .bytes = bytes});
  for (size_t n = 0; n < cells.size(); ++n) {
    const uint32_t word = words[n * bytes / 4];
    cells[n].value = bytes == 4 ? RawWord(word) : PieceOf(RawWord(word), n * bytes % 4, bytes);
  }
}

}  // namespace wavediff::oracle::reference
