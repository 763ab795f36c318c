// Races between invocations, and accesses outside of what they own. They break no rule of the chip,
// but a source that has them promises no result.
#pragma once

#include <memory>

#include "oracle/amdgpu/watcher.h"

namespace wavediff::oracle::amdgpu {

// Fills in Observation::liberties.
std::unique_ptr<Watcher> MakeLibertyFinder(const Context& context);

}  // namespace wavediff::oracle::amdgpu
