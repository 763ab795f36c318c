// The checks of a script. Each throws Failure, with what was expected and what was there, if it
// does not hold, and BadInput if it looks outside its buffer.
#pragma once

#include "conform/memory.h"

namespace wavediff::conform {

void Check(const ProbePixels& probe, Memory& memory);
void Check(const ProbeValues& probe, const Memory& memory);
void Check(const CompareBuffers& compare, const Memory& memory);

}  // namespace wavediff::conform
