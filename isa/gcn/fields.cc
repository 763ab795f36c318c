#include "isa/gcn/fields.h"

namespace wavediff::isa::gcn {
namespace {

constexpr uint32_t kFirstInlineFloat = 240;

// 0.5, -0.5, 1, -1, 2, -2, 4, -4 and 1 / (2 pi).
constexpr std::array<uint32_t, 9> kInlineFloats = {0x3f000000, 0xbf000000, 0x3f800000,
                                                   0xbf800000, 0x40000000, 0xc0000000,
                                                   0x40800000, 0xc0800000, 0x3e22f983};

constexpr uint32_t InlineFloatCount(const Chip& chip) { return chip.has_inverse_two_pi ? 9 : 8; }

}  // namespace

std::optional<uint32_t> InlineCode(const Chip& chip, uint32_t bits) {
  const auto integer = static_cast<int32_t>(bits);
  if (integer >= 0 && integer <= 64) return kFirstInlineInteger + integer;
  if (integer >= -16 && integer < 0) return kFirstInlineInteger + 64 - integer;
  for (uint32_t i = 0; i < InlineFloatCount(chip); ++i) {
    if (kInlineFloats[i] == bits) return kFirstInlineFloat + i;
  }
  return std::nullopt;
}

std::optional<uint32_t> InlineValue(const Chip& chip, uint32_t code) {
  const uint32_t integer = code - kFirstInlineInteger;
  if (integer <= 64) return integer;
  if (integer <= 64 + 16) return 64 - integer;
  const uint32_t index = code - kFirstInlineFloat;
  if (index < InlineFloatCount(chip)) return kInlineFloats[index];
  return std::nullopt;
}

}  // namespace wavediff::isa::gcn
