// LLVM IR text for llc's R600 target, versions 14 to 22, and the configuration in its objects.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "backend/ir/ir.h"
#include "isa/chip.h"
#include "isa/program.h"

namespace wavediff::backend::llvm::r600 {

struct Emitted {
  std::string text;      // One function definition.
  isa::Program program;  // All but the code and what ApplyConfig sets.
};

// `lowered` is a whole shader, as ir::Lower gives it. Throws base::Unsupported for what the
// target cannot compile.
Emitted Emit(const ir::Function& lowered, const isa::Chip& chip, std::string_view name,
             uint64_t spelling_seed);

// Of every intrinsic that a function may call; a module needs them once.
std::string_view Declarations();

// Takes one (register, value) pair of the function's part of .AMDGPU.config.
void ApplyConfig(uint32_t reg, uint32_t value, isa::Program& program);

}  // namespace wavediff::backend::llvm::r600
