// Register allocation: liveness, coalescing, a layout for each file, and the rewrite.
//
// Each file is first tried without spills. If that fails, its top is set aside for spill code and
// it is assigned again, which cannot fail. From register 0 up:
//   SGPRs  ordinary, [an offset, a saved exec mask, temporaries]
//   VGPRs  ordinary, [temporaries], whole-wave registers, spilled SGPRs, [their way to scratch]
#include <algorithm>

#include "backend/builtin/gcn/assign.h"
#include "backend/builtin/gcn/coalesce.h"
#include "backend/builtin/gcn/liveness.h"
#include "backend/builtin/gcn/passes.h"
#include "backend/builtin/gcn/rewrite.h"
#include "backend/common/options.h"

namespace wavediff::backend::gcn {
namespace {

// One VGPR in this many may hold spilled SGPRs.
constexpr uint32_t kLaneVgprShare = 12;

uint32_t Limited(int available, uint32_t limit) {
  const auto all = static_cast<uint32_t>(available);
  return limit == 0 ? all : std::min(std::max(limit, kMinRegisterLimit), all);
}

// The VGPRs through which the part gets its inputs and hands on its results.
uint32_t CountInterfaceVgprs(const Function& function) {
  uint32_t count = 0;
  for (const Instruction& instruction : function.code) {
    if (instruction.kind != Kind::kCopy) continue;
    for (const Operand operand : {instruction.dst, instruction.src[0]}) {
      if (operand.IsVgpr() && operand.physical) count = std::max(count, operand.id + 1);
    }
  }
  return count;
}

FileUsage AssignSgprs(Assignment& assignment, uint32_t limit, SpillPlan& plan) {
  const Function& function = assignment.function;
  plan.large_offset = function.scratch_wave_offset;
  if (const auto usage = AssignFile(assignment, File::kSgpr, limit, false)) return *usage;
  const uint32_t temporaries = CountTemporaries(function, File::kSgpr);
  constexpr uint32_t kForSpillCode = 3;
  plan.sgpr_temporaries =
      std::max(limit - temporaries, function.reserved_sgprs + kForSpillCode + 3) / 4 * 4;
  plan.saved_exec = Physical(File::kSgpr, plan.sgpr_temporaries - 2, 2);
  plan.large_offset = Physical(File::kSgpr, plan.sgpr_temporaries - kForSpillCode);
  FileUsage usage = *AssignFile(assignment, File::kSgpr, plan.large_offset.id, true);
  usage.registers = plan.sgpr_temporaries + temporaries;
  return usage;
}

FileUsage AssignVgprs(Assignment& assignment, uint32_t limit, SpillPlan& plan) {
  if (const auto usage = AssignFile(assignment, File::kVgpr, limit, false)) return *usage;
  plan.vgpr_temporaries = limit - CountTemporaries(assignment.function, File::kVgpr);
  FileUsage usage = *AssignFile(assignment, File::kVgpr, plan.vgpr_temporaries, true);
  usage.registers = limit;
  return usage;
}

}  // namespace

bool AllocateRegisters(Function& function, uint32_t register_limit) {
  const isa::Chip& chip = *function.chip;
  const auto wave_size = static_cast<uint32_t>(function.wave_size);
  Liveness liveness = ComputeLiveness(function);
  const std::vector<uint32_t> leaders = Coalesce(function, liveness);
  Assignment assignment{function, liveness, leaders, std::vector<Home>(leaders.size())};
  SpillPlan plan;
  const FileUsage sgprs = AssignSgprs(assignment, Limited(chip.sgpr_count, register_limit), plan);

  const uint32_t vgpr_limit = Limited(chip.vgpr_count, register_limit);
  plan.lane_vgprs =
      std::min((sgprs.spill_slots + wave_size - 1) / wave_size, vgpr_limit / kLaneVgprShare);
  const uint32_t sgprs_in_scratch =
      sgprs.spill_slots - std::min(sgprs.spill_slots, plan.lane_vgprs * wave_size);
  uint32_t whole_wave_vgprs = 0;
  for (const Slot& slot : function.slots) {
    whole_wave_vgprs = std::max<uint32_t>(whole_wave_vgprs, slot.whole_wave);
  }
  const uint32_t set_aside = whole_wave_vgprs + plan.lane_vgprs + (sgprs_in_scratch != 0 ? 1 : 0);
  const uint32_t interface = CountInterfaceVgprs(function);
  const FileUsage vgprs =
      AssignVgprs(assignment, std::max(vgpr_limit - set_aside, interface), plan);

  const uint32_t first_set_aside = std::max(vgprs.registers, interface);
  for (uint32_t slot = 0; slot < function.slots.size(); ++slot) {
    const uint32_t number = function.slots[slot].whole_wave;
    if (number != 0) assignment.homes[slot] = {.number = first_set_aside + number - 1};
  }
  plan.first_lane_vgpr = first_set_aside + whole_wave_vgprs;
  plan.transfer = Physical(File::kVgpr, plan.first_lane_vgpr + plan.lane_vgprs);
  plan.vgpr_slot_offset = function.scratch_bytes;
  plan.sgpr_slot_offset = plan.vgpr_slot_offset + 4 * vgprs.spill_slots;
  const uint32_t scratch_bytes = plan.sgpr_slot_offset + 4 * sgprs_in_scratch;
  if (scratch_bytes != 0 && function.scratch_wave_offset.IsNone()) return false;

  function.code = Rewrite(assignment, plan, scratch_bytes != 0);
  function.scratch_bytes = scratch_bytes;
  function.sgprs_used = sgprs.registers;
  function.vgprs_used = first_set_aside + set_aside;
  return true;
}

}  // namespace wavediff::backend::gcn
