// RunOptions::trace: a line for each instruction that runs.
#pragma once

#include <memory>

#include "oracle/amdgpu/watcher.h"

namespace wavediff::oracle::amdgpu {

std::unique_ptr<Watcher> MakeTracer(const Context& context);

}  // namespace wavediff::oracle::amdgpu
