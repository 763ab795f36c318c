// From instructions to text in the syntax of LLVM's assembler.
#pragma once

#include <cstdint>
#include <string>

#include "isa/chip.h"
#include "isa/gcn/instruction.h"

namespace wavediff::isa::gcn {

// A branch shows its offset as a number.
std::string Print(Target target, const Instruction& instruction);

// Such as "v3", "s[4:7]" or "vcc".
std::string PrintRegisters(const Chip& chip, Operand first, int count);

}  // namespace wavediff::isa::gcn
