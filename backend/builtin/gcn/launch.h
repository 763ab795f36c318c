// The registers in which a wave is handed its inputs. All parts of a shader share one layout.
#pragma once

#include <array>
#include <cstdint>

#include "backend/builtin/gcn/mir.h"
#include "backend/ir/abi.h"
#include "backend/ir/ir.h"

namespace wavediff::backend::gcn {

// Some bits of a register.
struct LaunchInput {
  Operand reg;
  uint8_t first_bit = 0;
  uint8_t bits = 32;
};

struct LaunchLayout {
  static constexpr size_t kInputs = static_cast<size_t>(ir::Launch::kWorkgroupCount) + 1;

  ir::GcnAbi abi;  // With the user SGPRs, and the register counts of the launch alone.
  Operand descriptor_table = {};
  Operand scratch_wave_offset = {};  // None without scratch.
  std::array<std::array<LaunchInput, 4>, kInputs> inputs = {};

  LaunchInput Input(ir::Launch launch, uint32_t word = 0) const {
    return inputs[static_cast<size_t>(launch)][word];
  }
};

// Asks only for the inputs that some part reads.
LaunchLayout LayOutLaunch(const ir::Shader& shader, ir::GcnAbi abi, bool with_scratch);

}  // namespace wavediff::backend::gcn
