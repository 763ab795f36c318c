// The model of rv770, redwood and cayman.
#pragma once

#include <memory>

#include "isa/program.h"
#include "oracle/common/machine.h"

namespace wavediff::oracle::r600 {

// Decodes and checks the program, which must outlive the machine. What is wrong with it is the
// alarm of every run.
std::unique_ptr<Machine> MakeMachine(const isa::Program& program);

}  // namespace wavediff::oracle::r600
