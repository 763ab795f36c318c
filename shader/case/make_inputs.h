// Turns a case's recipe into concrete inputs for its shader.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "shader/case/header.h"
#include "shader/inputs.h"
#include "shader/module.h"

namespace wavediff::shader {

// The sets that a plain GLSL file is checked with.
std::vector<InputSet> SetsFromSeed(uint64_t seed);

// The bytes that buffers with a runtime array should have at least.
using Reach = std::map<Binding, uint32_t>;

// In waves of kMaxWaveSize, so a draw is one wave. Throws BadInput if a stored value has no place
// in the shader, or the buffers are too large.
Inputs MakeInputs(const Module& module, const CaseHeader& header, InputSet set,
                  const Reach& reach = {});

// The pixels or vertices of that wave. None for a dispatch.
LaneMask LiveLanesOf(const Inputs& inputs);

// The same invocations in the same order, in waves no larger. An empty one is not launched.
Inputs InWavesOf(int wave_size, Inputs inputs);

// As many as the inputs give it.
uint32_t WordsOfBlock(const Module& module, const Resource& resource);

}  // namespace wavediff::shader
