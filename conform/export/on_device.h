// Runs a case on a Vulkan device, as the script that `export` would write for it.
#pragma once

#include <string>

#include "check/checker.h"
#include "conform/device/gpu.h"

namespace wavediff::conform {

struct DeviceResult {
  oracle::Verdict verdict = oracle::Verdict::kUnsupported;
  int wave_size = 0;
  std::string detail;
  std::optional<check::Refusal> refusal;
  void Fields(auto& visit) { visit(verdict, wave_size, detail, refusal); }
};

// Works in the calling process, which must be a worker.
DeviceResult RunOnDevice(device::Gpu& gpu, const check::CheckRequest& request,
                         base::Watchdog& watchdog);

DeviceResult AfterDeathOnDevice(const base::Death& death);

}  // namespace wavediff::conform
