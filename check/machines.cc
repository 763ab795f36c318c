#include "check/machines.h"

#include "base/errors.h"
#include "isa/gcn/disassemble.h"
#include "isa/r600/disassemble.h"
#include "oracle/explain/amdgpu/explainer.h"
#include "oracle/explain/r600/explainer.h"

namespace wavediff::check {

std::unique_ptr<oracle::Machine> MakeMachine(const isa::Program& program) {
  return program.chip->family == isa::Family::kGcn ? oracle::amdgpu::MakeExplainingMachine(program)
                                                   : oracle::r600::MakeExplainingMachine(program);
}

std::vector<isa::AssemblyLine> Disassemble(const isa::Program& program) {
  return program.chip->family == isa::Family::kGcn ? isa::gcn::Disassemble(program)
                                                   : isa::r600::Disassemble(program);
}

oracle::Verdict VerdictOf(const backend::Compiled& compiled) {
  switch (compiled.status) {
    case backend::Status::kCrash: return oracle::Verdict::kCompilerCrash;
    case backend::Status::kHang: return oracle::Verdict::kHang;
    case backend::Status::kRefused: throw base::BadInput(0, compiled.message);
    case backend::Status::kCompiled:
    case backend::Status::kUnsupported: break;
  }
  return oracle::Verdict::kUnsupported;
}

}  // namespace wavediff::check
