// What the chip forbids, as far as that shows without running the code.
#pragma once

#include <optional>

#include "oracle/amdgpu/code.h"

namespace wavediff::oracle::amdgpu {

// The first thing wrong with the setup, or with an instruction that a wave could reach.
std::optional<Alarm> FindInvalidCode(const Code& code);

}  // namespace wavediff::oracle::amdgpu
