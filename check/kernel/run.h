// One run of a kernel's code on the machine.
#pragma once

#include "check/kernel/launch.h"
#include "oracle/common/machine.h"
#include "oracle/compare/compare.h"

namespace wavediff::check {

// For each wave. A kernel has no reference to say how long it should take.
inline constexpr uint64_t kMostKernelSteps = 4'000'000;

struct KernelRun {
  oracle::Judgement judgement;  // kAgree if it broke no rule of the chip.
  std::vector<std::vector<uint32_t>> buffers;
  std::vector<size_t> buffer_arguments;
  oracle::Liberties liberties;
  uint64_t steps = 0;
  bool stores = false;

  bool IsClean() const { return judgement.verdict == oracle::Verdict::kAgree; }
};

// Without fences, a barrier need not wait for memory. Throws BadInput as Bind does.
KernelRun RunKernel(const backend::hsa::Kernel& kernel, const KernelLaunch& complete,
                    oracle::RunOptions options, bool has_fences = true);

}  // namespace wavediff::check
