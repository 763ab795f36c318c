// The units that run instructions, each in a file of its name. Results are written at once, even
// those of loads: the scoreboard judges who may look at them.
#pragma once

#include "oracle/amdgpu/wave.h"

namespace wavediff::oracle::amdgpu {

void RunScalarAlu(Context& context, Wave& wave, const Step& step);
void RunScalarMemory(Context& context, Wave& wave, const Step& step);
void RunVectorAlu(Context& context, Wave& wave, const Step& step);
void RunLds(Context& context, Wave& wave, const Step& step);
void RunBuffer(Context& context, Wave& wave, const Step& step);
void RunImage(Context& context, Wave& wave, const Step& step);
void RunExport(Context& context, Wave& wave, const Step& step);

// What v_interp gives, before any output modifier. `barycentric` is its source.
void Interpolate(const Context& context, const Wave& wave, const Step& step, const Row& barycentric,
                 Row& result);

// At s_endpgm: raises an alarm if an export that the stage needs is missing.
void CheckExportsComplete(const Context& context, const Wave& wave, const Step& step);

// The output that one channel of an export target is, if it is one.
std::optional<OutputId> OutputOf(const isa::Program& program, uint8_t target, uint8_t channel);

}  // namespace wavediff::oracle::amdgpu
