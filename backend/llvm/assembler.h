// LLVM's assembler, for code that a user has edited.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "isa/chip.h"

namespace wavediff::backend::llvm {

// An object, by the llvm-mc beside `llc`, or else beside the newest llc on PATH. Throws
// base::BadInput, with the line of the first error.
std::string Assemble(std::string_view assembly, isa::Target target, const std::string& llc,
                     std::vector<std::string> arguments = {"-triple=amdgcn--"});

}  // namespace wavediff::backend::llvm
