// Loads of coherent words through a cache that may hold an older value.
#pragma once

#include <memory>

#include "oracle/amdgpu/watcher.h"

namespace wavediff::oracle::amdgpu {

// Raises an alarm when such a load is ordered after a write that it may miss.
std::unique_ptr<Watcher> MakeCacheChecker(const Context& context);

}  // namespace wavediff::oracle::amdgpu
