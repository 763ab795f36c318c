// What LDS, buffer and flat instructions do to a word of memory, whichever way they address it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "oracle/amdgpu/rows.h"
#include "oracle/amdgpu/step.h"
#include "shader/interface.h"

namespace wavediff::oracle::amdgpu {

struct MemoryOp {
  Action action = Action::kLoad;
  uint8_t bytes = 4;  // Of each element: 1, 2 or 4.
  bool is_signed = false;
  bool is_formatted = false;
  bool in_high_half = false;  // Of the register.
  bool keeps_other_half = false;

  bool Writes() const { return action >= Action::kStore; }
  // A bit for each byte that it accesses of the word that holds `address`.
  uint8_t BytesAt(uint64_t address) const { return ((1 << bytes) - 1) << (address & (4 - bytes)); }
};

MemoryOp MemoryOpOf(isa::gcn::Opcode opcode);

// Between a channel of a format and the 16 bits that a d16 instruction has for it.
uint32_t NarrowedChannel(uint32_t channel, shader::Scalar scalar);
uint32_t WidenedChannel(uint16_t half, shader::Scalar scalar);

// Atomics of one such kind leave the same word in any order.
std::optional<Action> CommutingKind(const Step& step);

// What a lane gets from the word that holds `address`.
inline uint32_t Extract(MemoryOp op, uint32_t word, uint64_t address) {
  if (op.bytes == 4) return word;
  const int rest = 32 - op.bytes * 8;
  const uint32_t at_top = word << (rest - (address & (4 - op.bytes)) * 8);
  return op.is_signed ? static_cast<int32_t>(at_top) >> rest : at_top >> rest;
}

// What the register holds after a load has got `value`.
inline uint32_t Deposit(MemoryOp op, uint32_t old, uint32_t value) {
  if (!op.keeps_other_half) return value;
  return op.in_high_half ? value << 16 | (old & 0xffff) : (old & 0xffff0000) | (value & 0xffff);
}

// A bit for the cache of a CU, and one for any that lie between it and the cache that all share.
inline constexpr int kNearCache = 1;
inline constexpr int kFarCaches = 2;
inline constexpr int kAllCaches = kNearCache | kFarCaches;
// Those that an access goes past, or that an instruction invalidates.
int CachesPassed(const isa::Chip& chip, const Step& step);

// What the word that holds `address` becomes by a store.
inline uint32_t Insert(MemoryOp op, uint32_t word, uint64_t address, uint32_t data) {
  const uint32_t shift = (address & (4 - op.bytes)) * 8;
  const uint32_t mask = ~0U >> (32 - op.bytes * 8) << shift;
  return (word & ~mask) | (data >> (op.in_high_half ? 16 : 0) << shift & mask);
}

// Does a load or store that is not aligned as several of `access(op, address, data)`, on bytes.
uint32_t ByBytes(MemoryOp op, uint64_t address, uint32_t data, const auto& access) {
  if (address % op.bytes == 0) return access(op, address, data);
  uint32_t word = 0;
  for (uint32_t i = 0; i < op.bytes; ++i) {
    const uint32_t byte = data >> (8 * i + (op.in_high_half ? 16 : 0));
    word |= access(MemoryOp{op.action, 1}, address + i, byte) << 8 * i;
  }
  return Extract(op, word, 0);
}

// Applies an atomic to the one or two words at `cell`, and returns what they held. The operands
// are in as many VGPRs, from these on.
uint64_t Update(Action action, std::span<uint32_t> cell, const Row* data, const Row* comparand,
                int lane);

}  // namespace wavediff::oracle::amdgpu
