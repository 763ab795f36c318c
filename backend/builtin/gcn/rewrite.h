// Replaces virtual registers by their homes, and adds the spill code.
//
// A spilled register lives in its spill slot all its life. An instruction that names it has it
// loaded into registers that are set aside for that, and its result is stored straight away.
#pragma once

#include <cstdint>
#include <vector>

#include "backend/builtin/gcn/assign.h"
#include "backend/builtin/gcn/mir.h"

namespace wavediff::backend::gcn {

struct SpillPlan {
  uint32_t sgpr_temporaries = 0;  // The first of them, as in the next.
  uint32_t vgpr_temporaries = 0;
  uint32_t vgpr_slot_offset = 0;  // In scratch.
  Operand large_offset;           // An SGPR for an offset that an instruction cannot hold.
  // SGPRs are spilled to the lanes of these VGPRs.
  uint32_t first_lane_vgpr = 0;
  uint32_t lane_vgprs = 0;
  // Any that are left go to scratch, through lane 0 of a VGPR.
  uint32_t sgpr_slot_offset = 0;
  Operand transfer;
  Operand saved_exec;
};

// How many registers of a file must be set aside, were all of an instruction's operands spilled.
uint32_t CountTemporaries(const Function& function, File file);

// `uses_scratch` makes the code begin by pointing the scratch descriptor at the wave's own memory.
std::vector<Instruction> Rewrite(const Assignment& assignment, const SpillPlan& plan,
                                 bool uses_scratch);

}  // namespace wavediff::backend::gcn
