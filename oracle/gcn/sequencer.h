// Runs one wave, instruction by instruction: program flow, the checks before each instruction, and
// the hand-over to a unit.
#pragma once

#include <memory>
#include <span>

#include "oracle/gcn/watcher.h"
#include "oracle/gcn/wave.h"

namespace wavediff::oracle::gcn {

// Until it ends or reaches a barrier.
void RunWave(Context& context, Wave& wave, std::span<const std::unique_ptr<Watcher>> watchers);

}  // namespace wavediff::oracle::gcn
