// What a wave's registers hold when it starts: its inputs, and garbage everywhere else.
#pragma once

#include <cstdint>

#include "isa/program.h"
#include "shader/inputs.h"

namespace wavediff::oracle::amdgpu {

struct Context;
struct Wave;

// Waves that are resident together: those of a workgroup, and otherwise one.
uint32_t WavesPerGroup(const isa::Program& program);
// The most that each of them can be given.
uint32_t VgprShare(const isa::Program& program);
uint64_t GroupCount(const isa::Program& program, const shader::Inputs& inputs);

// A primitive of an NGG wave, in the form in which it is exported.
uint32_t PackedPrimitive(const isa::Chip& chip, const Wave& wave, int primitive);

// The wave's `index` and `slot` say which it is.
void Launch(Context& context, Wave& wave);

}  // namespace wavediff::oracle::amdgpu
