// A whole program as text that LLVM's assembler turns back into the same bytes.
#pragma once

#include <vector>

#include "isa/program.h"

namespace wavediff::isa::gcn {

// Branch targets get labels, and each later shader part a comment. What cannot be decoded is shown
// as .long.
std::vector<AssemblyLine> Disassemble(const Program& program);

}  // namespace wavediff::isa::gcn
