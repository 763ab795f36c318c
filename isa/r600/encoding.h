// Single instructions to words and back.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "isa/chip.h"
#include "isa/r600/instructions.h"

namespace wavediff::isa::r600 {

using Words64 = std::array<uint32_t, 2>;
using Words128 = std::array<uint32_t, 4>;

// These throw std::logic_error if the chip lacks the opcode, or a value does not fit its field.
Words64 Encode(const CfInstruction& instruction, const Chip& chip);
Words64 Encode(const AluInstruction& instruction, const Chip& chip);
Words128 Encode(const FetchInstruction& instruction, const Chip& chip);

// Empty if the opcode is not in the tables, or a bit outside every known field is set. So whatever
// decodes encodes to the same words again.
std::optional<CfInstruction> DecodeCf(Words64 words, const Chip& chip);
std::optional<AluInstruction> DecodeAlu(Words64 words, const Chip& chip);
std::optional<FetchInstruction> DecodeFetch(Words128 words, const Chip& chip);

// Whether a control-flow instruction, known or not, has a bit set that could end the program.
bool MayEndProgram(Words64 words, const Chip& chip);

// Whether the opcode field of an ALU instruction lies beyond all that the chip has.
bool IsBeyondAluOpcodes(Words64 words, const Chip& chip);

}  // namespace wavediff::isa::r600
