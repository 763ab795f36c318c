// Accesses that are still pending when their wave passes a barrier, which waits for no counter.
#pragma once

#include <memory>

#include "oracle/amdgpu/watcher.h"

namespace wavediff::oracle::amdgpu {

// Raises an alarm when such an access meets a conflicting one of another wave.
std::unique_ptr<Watcher> MakeBarrierChecker(const Context& context);

}  // namespace wavediff::oracle::amdgpu
