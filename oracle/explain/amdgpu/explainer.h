// The slow run of the GCN machine, which records its history and carries out an experiment.
#pragma once

#include <memory>

#include "oracle/common/machine.h"

namespace wavediff::oracle::amdgpu {

std::unique_ptr<Machine> MakeExplainingMachine(const isa::Program& program);

}  // namespace wavediff::oracle::amdgpu
