// The slow run's bookkeeping: who last wrote each lane, and the clues that flow with the data.
#pragma once

#include <memory>

#include "oracle/common/machine.h"

namespace wavediff::oracle::r600 {

// A machine whose runs can explain.
std::unique_ptr<Machine> MakeExplainingMachine(const isa::Program& program);

}  // namespace wavediff::oracle::r600
