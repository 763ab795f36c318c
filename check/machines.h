// The machine and the disassembler of a program's chip.
#pragma once

#include <memory>
#include <vector>

#include "backend/compiler.h"
#include "isa/program.h"
#include "oracle/common/machine.h"

namespace wavediff::check {

std::unique_ptr<oracle::Machine> MakeMachine(const isa::Program& program);

std::vector<isa::AssemblyLine> Disassemble(const isa::Program& program);

// For a job that gave no program. Throws base::BadInput if the compiler refused it.
oracle::Verdict VerdictOf(const backend::Compiled& compiled);

}  // namespace wavediff::check
