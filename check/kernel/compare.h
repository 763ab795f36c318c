// Checks a kernel by comparing what several pipelines make of it. None of them is a reference.
#pragma once

#include <string>
#include <vector>

#include "backend/kernel_compiler.h"
#include "check/check.h"
#include "check/kernel/run.h"

namespace wavediff::check {

// One way to compile the kernel.
struct Way {
  backend::KernelCompiler* compiler = nullptr;
  std::string pipeline;
  backend::Tweaks tweaks = {};
  std::string owner = {};  // Goes before the pipeline's name, if the compiler is not the usual one.

  std::string Name() const { return owner + pipeline; }
  bool operator==(const Way&) const = default;
};

struct KernelResult {
  ChipResult result;    // Its pipeline is that of `odd`.
  KernelLaunch launch;  // Complete, once the kernel has been compiled.
  // Of a finding: the way that fails or that fewest agree with, and one that most do.
  Way odd = {};
  Way usual = {};
  std::string ir = {};       // That shows the finding: it may have lost its fast-math flags.
  std::string objects = {};  // All of them together, to tell whether another compiler's differ.
  bool depends_on_last_bit = false;
};

// The first way is the one that changes least, and so says whether the kernel itself has a race,
// leaves its buffers or never ends. Throws BadInput.
KernelResult CompareWays(const std::string& ir, const KernelLaunch& launch, isa::Target target,
                         const std::vector<Way>& ways);

// By the compiler's pipelines. With a base, only what that gets right counts.
KernelResult CheckKernel(const std::string& ir, const KernelLaunch& launch, isa::Target target,
                         backend::KernelCompiler& compiler, backend::KernelCompiler* base,
                         bool all_pipelines);

// The finding's own ways and arguments, with `odd` in place of its own, on that IR.
KernelResult Retry(const KernelResult& finding, const std::string& ir, const Way& odd);
// Whether the finding is still there then.
bool StillFails(const KernelResult& finding, const std::string& ir, const Way& odd);
// Whether all that is left of it is agreement.
bool IsCured(const KernelResult& finding, const Way& odd);

}  // namespace wavediff::check
