// RunOptions::trace: a line for each instruction that runs.
#pragma once

#include <memory>

#include "oracle/gcn/watcher.h"

namespace wavediff::oracle::gcn {

std::unique_ptr<Watcher> MakeTracer(const Context& context);

}  // namespace wavediff::oracle::gcn
