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

// The vector opcode that gives the same result with the two sources exchanged.
std::optional<isa::gcn::Opcode> SwappedOpcode(isa::gcn::Opcode opcode);

}  // namespace wavediff::backend::gcn
