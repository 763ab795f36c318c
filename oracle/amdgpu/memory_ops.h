// What LDS, buffer and flat instructions do to a word of memory, whichever way they address it.
#pragma once

#include <cstdint>

#include "isa/gcn/opcodes.h"

namespace wavediff::oracle::amdgpu {

using isa::gcn::Action;

struct MemoryOp {
  Action action = Action::kLoad;
  uint8_t bytes = 4;  // Of each element: 1, 2 or 4.
  bool is_signed = false;
  bool is_formatted = false;
  bool stores_high_half = false;

  bool Writes() const { return action >= Action::kStore; }
  // A bit for each byte that it accesses of the word that holds `address`.
  uint8_t BytesAt(uint64_t address) const { return ((1 << bytes) - 1) << (address & (4 - bytes)); }
};

MemoryOp MemoryOpOf(isa::gcn::Opcode opcode);

// What a lane gets from the word that holds `address`.
inline uint32_t Extract(MemoryOp op, uint32_t word, uint64_t address) {
  if (op.bytes == 4) return word;
  const int rest = 32 - op.bytes * 8;
  const uint32_t at_top = word << (rest - (address & (4 - op.bytes)) * 8);
  return op.is_signed ? static_cast<int32_t>(at_top) >> rest : at_top >> rest;
}

// What that word becomes.
uint32_t Update(MemoryOp op, uint32_t word, uint64_t address, uint32_t data, uint32_t comparand);

}  // namespace wavediff::oracle::amdgpu
