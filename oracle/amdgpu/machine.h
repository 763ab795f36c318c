// The model of a GCN chip. docs/gcn-machine.md says what it enforces.
#pragma once

#include <memory>

#include "isa/program.h"
#include "oracle/common/machine.h"

namespace wavediff::oracle::amdgpu {

std::unique_ptr<Machine> MakeMachine(const isa::Program& program);

}  // namespace wavediff::oracle::amdgpu
