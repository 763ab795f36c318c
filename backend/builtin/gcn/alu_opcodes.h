// The GCN opcodes for those IR operations that are one instruction.
#pragma once

#include <optional>

#include "backend/ir/opcodes.h"
#include "isa/chip.h"
#include "isa/gcn/opcodes.h"

namespace wavediff::backend::gcn {

// Vector shifts take their operands in reverse.
std::optional<isa::gcn::Opcode> VectorOpcode(const isa::Chip& chip, ir::Op op);

// A compare sets SCC, and a bool operation works on lane masks.
std::optional<isa::gcn::Opcode> ScalarOpcode(const isa::Chip& chip, ir::Op op);

// For an operation on doubles, or for a conversion to one if the source is none.
std::optional<isa::gcn::Opcode> DoubleOpcode(ir::Op op, bool from_double);

// The vector opcode that gives the same result with the two sources exchanged.
std::optional<isa::gcn::Opcode> SwappedOpcode(isa::gcn::Opcode opcode);

// The v_cmpx for a v_cmp.
std::optional<isa::gcn::Opcode> ExecCompareOpcode(isa::gcn::Opcode opcode);

// What an operation on lane masks is in a wave of 32 lanes. Any other stays as it is.
isa::gcn::Opcode Wave32Opcode(isa::gcn::Opcode opcode);

constexpr bool IsMultiplyAdd(isa::gcn::Opcode opcode) {
  return opcode == isa::gcn::Opcode::v_mad_f32 || opcode == isa::gcn::Opcode::v_fma_f32;
}

}  // namespace wavediff::backend::gcn
