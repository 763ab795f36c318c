// One step of the GCN machine as an event of a history.
#pragma once

#include "oracle/explain/amdgpu/facts.h"

namespace wavediff::oracle::amdgpu {

// Before the step runs.
Event EventOf(const Code& code, const Facts& facts, const Wave& wave, const Step& step);

// After it has run.
void AddTouches(const Context& context, const Wave& wave, const Step& step, Event& event);

}  // namespace wavediff::oracle::amdgpu
