// Picks the machine and the disassembler of a program's chip.
#include "harness/compiler.h"
#include "isa/gcn/disassemble.h"
#include "isa/r600/disassemble.h"
#include "oracle/gcn/machine.h"
#include "oracle/r600/machine.h"

namespace wavediff::harness {

std::unique_ptr<oracle::Machine> MakeMachine(const isa::Program& program) {
  return program.chip->family == isa::Family::kGcn ? oracle::gcn::MakeMachine(program)
                                                   : oracle::r600::MakeMachine(program);
}

std::vector<isa::AssemblyLine> Disassemble(const isa::Program& program) {
  return program.chip->family == isa::Family::kGcn ? isa::gcn::Disassemble(program)
                                                   : isa::r600::Disassemble(program);
}

}  // namespace wavediff::harness
