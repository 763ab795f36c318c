// LLVM's assembler, as a second opinion on encodings and as a way to write test programs.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "isa/chip.h"
#include "isa/program.h"

namespace wavediff::isa::gcn {

// The code of each text, from one run of llvm-mc: 19, or 22 for true16 and gfx950. Labels must
// differ from text to text. Throws std::runtime_error with the assembler's messages if it fails.
std::vector<std::vector<uint32_t>> AssembleWithLlvm(Target target,
                                                    std::span<const std::string> texts);

inline std::vector<std::vector<uint32_t>> AssembleWithLlvm(const Chip& chip,
                                                           std::span<const std::string> texts) {
  return AssembleWithLlvm(Target{&chip}, texts);
}

// Disassembles programs for one chip, and assembles them with one run of llvm-mc. Empty if the same
// bytes come back; otherwise it says what differs.
std::string RoundTripThroughLlvm(std::span<const Program> programs);

}  // namespace wavediff::isa::gcn
