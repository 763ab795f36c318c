// How blame flows through the scalar ALU: bit by bit through logic on lane masks, and otherwise
// from all of the operands to the result.
#pragma once

#include "oracle/explain/amdgpu/shadow.h"

namespace wavediff::oracle::amdgpu {

struct ScalarOutcome {
  ScalarShadow result;  // For the destination, or for exec if it is a saveexec.
  ScalarShadow saved;   // For the destination of a saveexec.
};

// The first is called before the step runs, and the second after it.
ScalarOutcome ForeseeScalarAlu(Shadow& shadow, const Wave& wave, const Step& step);
void CommitScalarAlu(Shadow& shadow, const Wave& wave, const Step& step,
                     const ScalarOutcome& outcome);

Blames ReadScc(Shadow& shadow);

}  // namespace wavediff::oracle::amdgpu
