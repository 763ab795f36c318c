// Records what the instructions of the compiler's side table did, for pairing with the reference.
#pragma once

#include "oracle/amdgpu/wave.h"

namespace wavediff::oracle::amdgpu {

// Side effects, and the derivatives inside a sample, which may overwrite its coordinates.
void RecordProbesBefore(Context& context, const Wave& wave, const Step& step);
// Explicit derivatives.
void RecordProbesAfter(Context& context, const Wave& wave, const Step& step);

}  // namespace wavediff::oracle::amdgpu
