// What the chip forbids, as far as that shows without running the code.
#pragma once

#include <optional>

#include "oracle/amdgpu/code.h"

namespace wavediff::oracle::amdgpu {

// The first thing wrong with the setup, or with an instruction that a wave could reach.
std::optional<Alarm> FindInvalidCode(const Code& code);

// Of the instructions that a wave could reach from this step, without another computed jump.
std::optional<Alarm> FindInvalidCodeFrom(const Code& code, uint32_t first);

}  // namespace wavediff::oracle::amdgpu
