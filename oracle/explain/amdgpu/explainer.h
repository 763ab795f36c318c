// The explaining run: gives every output, store and probe its provenance, and refines an alarm that
// a wrong value led to. It sees the code and what the reference did, and nothing of the compiler.
#pragma once

#include <memory>

#include "oracle/common/machine.h"

namespace wavediff::oracle::amdgpu {

// A machine whose runs can explain, and that tries repairs.
std::unique_ptr<Machine> MakeExplainingMachine(const isa::Program& program);

}  // namespace wavediff::oracle::amdgpu
