// From shaders to the text of an LLVM module.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "backend/compiler.h"
#include "backend/llvm/emit/dialect.h"
#include "backend/llvm/emit/writer.h"

namespace wavediff::backend::llvm {

struct EmittedShader {
  std::string text;                    // The definitions.
  std::vector<std::string> functions;  // Their names: one, or one for each part.
  ModuleParts needs;
  uint32_t array_bytes = 0;  // Of each lane's private arrays.
  isa::Program program;      // All but what the object will say.
};

struct EmitOptions {
  std::string name = "main";
  Dialect dialect;
  bool with_lines = false;  // Only for a shader that will be alone in its module.
};

// Throws base::Unsupported.
EmittedShader EmitShader(const CompileJob& job, const EmitOptions& options);

std::string_view Triple(const isa::Chip& chip);

std::string EmitModule(const isa::Chip& chip, const Dialect& dialect,
                       std::span<const EmittedShader* const> shaders);

}  // namespace wavediff::backend::llvm
