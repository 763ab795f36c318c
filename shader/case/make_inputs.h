// Turns a case's recipe into concrete inputs for its shader.
#pragma once

#include <cstdint>
#include <vector>

#include "shader/case/header.h"
#include "shader/inputs.h"
#include "shader/module.h"

namespace wavediff::shader {

// The sets that a plain GLSL file is checked with.
std::vector<InputSet> SetsFromSeed(uint64_t seed);

// Throws BadInput if a stored value has no place in the shader, or the buffers are too large.
Inputs MakeInputs(const Module& module, const CaseHeader& header, InputSet set);

}  // namespace wavediff::shader
