// The register read ports of a bundle, and the bank swizzles that share them out.
//
// Operands are read in three cycles. In each, a channel can be read from one register only, by any
// number of slots. A slot's bank swizzle says in which cycle each of its operands is read.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "backend/builtin/r600/schedule.h"

namespace wavediff::backend::r600 {

class ReadPorts {
 public:
  // Finds bank swizzles for the slots in `added`, changing those of the bundle's other slots if it
  // must. False, and nothing changes, if there are none. The channel of each temp operand is set.
  bool Fit(Bundle& bundle, uint8_t added);

  // By cycle and channel: which register is read, or 0.
  using Table = std::array<std::array<uint32_t, kChannels>, 3>;

 private:
  Table table_ = {};
};

// Whether the bank swizzles that the bundle has are good.
bool HasLegalBankSwizzles(const Bundle& bundle);

}  // namespace wavediff::backend::r600
