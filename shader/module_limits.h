// The limits that only show once a shader has been compiled to SPIR-V.
#pragma once

#include <cstdint>
#include <span>

#include "shader/module.h"

namespace wavediff::shader {

// Throws BadInput if a variable, the workgroup, the nesting or the inlined size is past its limit.
void CheckLimits(const Module& module);

// SPIR-V gives declarations no line. This is the first line that mentions `id`, or else 1.
uint32_t FirstLineThatUses(std::span<const uint32_t> words, Id id);

}  // namespace wavediff::shader
