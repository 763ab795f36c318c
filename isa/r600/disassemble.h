// R600 instructions as text.
#pragma once

#include <string>
#include <vector>

#include "isa/program.h"
#include "isa/r600/code.h"

namespace wavediff::isa::r600 {

// Addresses are printed in bytes, as listings and findings give them.
std::string Print(const CfInstruction& cf);
std::string Print(const FetchInstruction& fetch);
// Instruction `index` of the bundle, with the values of the literals that it reads.
std::string Print(const Bundle& bundle, int index);

// In the order of execution: each control-flow instruction is followed by its clause, so addresses
// do not ascend. What does not decode ends the listing with a comment.
std::vector<AssemblyLine> Disassemble(const Program& program);

}  // namespace wavediff::isa::r600
