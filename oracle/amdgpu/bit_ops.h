// Integer operations that the scalar and the vector ALU both have.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <type_traits>

#include "isa/gcn/opcodes.h"

namespace wavediff::oracle::amdgpu {

// The next three give -1 if there is no such bit.
template <typename T>
constexpr uint32_t LowestOne(T bits) {
  return bits == 0 ? ~0U : std::countr_zero(bits);
}

// Counted from the top.
template <typename T>
constexpr uint32_t HighestOne(T bits) {
  return bits == 0 ? ~0U : std::countl_zero(bits);
}

template <typename T>
constexpr uint32_t HighestUnlikeSign(T bits) {
  return HighestOne<T>(static_cast<std::make_signed_t<T>>(bits) < 0 ? ~bits : bits);
}

// Sign-extended if T is signed. A field that runs past the top ends there.
template <typename T>
constexpr T ExtractField(T bits, uint32_t offset, uint32_t width) {
  constexpr uint32_t kBits = sizeof(T) * 8;
  if (width == 0) return 0;
  if (offset + width >= kBits) return bits >> offset;
  const auto at_top = static_cast<std::make_unsigned_t<T>>(bits) << (kBits - offset - width);
  return static_cast<T>(at_top) >> (kBits - width);
}

constexpr uint32_t MultiplyHigh(uint32_t a, uint32_t b) { return uint64_t{a} * b >> 32; }
constexpr int32_t MultiplyHigh(int32_t a, int32_t b) {
  return static_cast<int32_t>(int64_t{a} * b >> 32);
}

// A bitwise function of two words, as a row of the opcode table states it.
struct BitLogic {
  isa::gcn::Action action;
  bool negates_a, negates_b, negates_result;

  static std::optional<BitLogic> Of(const isa::gcn::OpcodeInfo& info) {
    using namespace isa::gcn;
    if (info.action != Action::kBitAnd && info.action != Action::kBitOr &&
        info.action != Action::kBitXor)
      return std::nullopt;
    return BitLogic{info.action, info.Has(kNegatesFirst), info.Has(kNegatesSecond),
                    info.Has(kNegatesResult)};
  }
  uint64_t operator()(uint64_t a, uint64_t b) const {
    using enum isa::gcn::Action;
    a = negates_a ? ~a : a;
    b = negates_b ? ~b : b;
    const uint64_t bits = action == kBitAnd ? a & b : action == kBitOr ? a | b : a ^ b;
    return negates_result ? ~bits : bits;
  }
};

}  // namespace wavediff::oracle::amdgpu
