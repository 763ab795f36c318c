// From GLSL to a GCN program, with the verifiers on.
#pragma once

#include <string_view>

#include "backend/builtin/builtin.h"
#include "shader/frontend.h"
#include "shader/module.h"

namespace wavediff::backend::gcn {

inline constexpr std::string_view kChips[] = {"tahiti", "bonaire", "tonga", "gfx900"};

inline isa::Program CompileGlsl(std::string_view glsl, shader::Stage stage, std::string_view chip,
                                Options options = {}) {
  options.verify = true;
  const shader::Module module(shader::CompileGlsl(glsl, stage));
  return BuiltinCompiler(module, options).Compile({isa::FindChip(chip)});
}

}  // namespace wavediff::backend::gcn
