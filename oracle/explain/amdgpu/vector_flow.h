// How blame flows into vector instructions, and from lane to lane.
#pragma once

#include "oracle/explain/amdgpu/shadow.h"

namespace wavediff::oracle::amdgpu {

// All three are called before the step runs.

// What each lane that is on would blame for the operands of a vector ALU or memory instruction, or
// of a scalar load. The data of a store or an export are left out.
Blames ReadOperands(Shadow& shadow, const Wave& wave, const Step& step);

// The scalar that v_readfirstlane_b32 or v_readlane_b32 gives.
ScalarShadow ReadOneLane(Shadow& shadow, const Wave& wave, const Step& step);

void WriteOneLane(Shadow& shadow, const Wave& wave, const Step& step);

}  // namespace wavediff::oracle::amdgpu
