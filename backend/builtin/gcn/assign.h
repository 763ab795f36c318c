// Finds a place in one register file, or else in a spill slot, for each coalesced register.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "backend/builtin/gcn/liveness.h"
#include "backend/builtin/gcn/mir.h"

namespace wavediff::backend::gcn {

struct Home {
  uint32_t number = 0;  // Of a physical register, or of a spill slot.
  bool spilled = false;
};

struct Assignment {
  const Function& function;
  const Liveness& liveness;
  const std::vector<uint32_t>& leaders;
  std::vector<Home> homes;  // By slot; set only for those that stand for themselves.

  Home HomeOf(Operand operand) const { return homes[leaders[operand.id]]; }
};

struct FileUsage {
  uint32_t registers = 0;
  uint32_t spill_slots = 0;
};

// Uses registers below `limit`, and VCC. Gives nothing if that is too few and it may not spill.
// Whole-wave VGPRs are left out.
std::optional<FileUsage> AssignFile(Assignment& assignment, File file, uint32_t limit,
                                    bool may_spill);

}  // namespace wavediff::backend::gcn
