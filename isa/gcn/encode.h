// From instructions to machine code.
#pragma once

#include <cstdint>
#include <vector>

#include "isa/chip.h"
#include "isa/gcn/instruction.h"

namespace wavediff::isa::gcn {

// Appends its dwords. Throws std::invalid_argument for what the encoding cannot hold, such as an
// opcode that the chip lacks, a literal in VOP3 or an offset too large for its field. It does not
// judge what the encoding can hold but the chip forbids, such as two scalar sources.
void Encode(const Chip& chip, const Instruction& instruction, std::vector<uint32_t>& code);

// Whether a kValu instruction's operands and modifiers fit a four-byte encoding, whatever its
// `form` says. If not, it needs Form::kVop3.
bool FitsShortForm(const Chip& chip, const Instruction& instruction);

}  // namespace wavediff::isa::gcn
