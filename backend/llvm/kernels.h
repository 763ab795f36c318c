// llc and opt as the compiler of kernels.
#pragma once

#include <memory>

#include "backend/kernel_compiler.h"

namespace wavediff::backend::llvm {

std::unique_ptr<KernelCompiler> MakeKernelCompiler(const CompilerChoice& choice);

}  // namespace wavediff::backend::llvm
