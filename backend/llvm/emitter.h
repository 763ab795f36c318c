// From shaders to the text of an LLVM module.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "backend/llvm/llvm_compiler.h"
#include "backend/llvm/writer.h"

namespace wavediff::backend::llvm {

struct EmittedShader {
  std::string text;                    // The definitions.
  std::vector<std::string> functions;  // Their names: one, or one for each part.
  ModuleParts needs;
  isa::Program program;  // All but what the object will say.
};

struct EmitOptions {
  std::string name = "main";
  int llvm_version = 0;     // The major one; 0 if it is unknown.
  bool with_lines = false;  // Only for a shader that will be alone in its module.
};

// Throws shader::Unsupported.
EmittedShader EmitShader(const Job& job, const EmitOptions& options);

std::string_view Triple(const isa::Chip& chip);

std::string EmitModule(const isa::Chip& chip, std::span<const EmittedShader* const> shaders);

}  // namespace wavediff::backend::llvm
