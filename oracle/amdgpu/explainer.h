// The explaining run: gives every output, store and probe its provenance, and refines an alarm that
// a wrong value led to. It sees the code and what the reference did, and nothing of the compiler.
#pragma once

#include <memory>

#include "oracle/amdgpu/watcher.h"

namespace wavediff::oracle::amdgpu {

std::unique_ptr<Watcher> MakeExplainer(Context& context);

}  // namespace wavediff::oracle::amdgpu
