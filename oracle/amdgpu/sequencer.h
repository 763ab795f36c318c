// Runs one wave, instruction by instruction: program flow, the checks before each instruction, and
// the hand-over to a unit.
#pragma once

#include <memory>
#include <span>

#include "oracle/amdgpu/watcher.h"
#include "oracle/amdgpu/wave.h"

namespace wavediff::oracle::amdgpu {

// Until it ends or reaches a barrier.
void RunWave(Context& context, Wave& wave, std::span<const std::unique_ptr<Watcher>> watchers);

}  // namespace wavediff::oracle::amdgpu
