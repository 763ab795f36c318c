// RunOptions::count_waste: instructions that are legal but needless, in any compiler's code. Each
// counts once, however often it runs.
#pragma once

#include <memory>

#include "oracle/amdgpu/watcher.h"

namespace wavediff::oracle::amdgpu {

std::unique_ptr<Watcher> MakeWasteCounter(Context& context);

}  // namespace wavediff::oracle::amdgpu
