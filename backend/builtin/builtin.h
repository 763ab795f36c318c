// The builtin compiler, for every chip.
#pragma once

#include <optional>
#include <string>

#include "backend/common/options.h"
#include "backend/ir/passes.h"
#include "isa/program.h"

namespace wavediff::backend {

// Lowers and cleans a module once for each family of chips, and again when the wave size changes.
// The module must outlive the compiler. Compile and PrintIr throw base::Unsupported and
// InternalError.
class BuiltinCompiler {
 public:
  BuiltinCompiler(const shader::Module& module, const Options& options)
      : module_(module), options_(options) {}

  isa::Program Compile(isa::Target target);
  // What the chip's back end is given.
  std::string PrintIr(isa::Target target);

 private:
  const ir::Shader& Cleaned(isa::Target target);
  void Check(const ir::Shader& shader) const;

  const shader::Module& module_;
  const Options options_;
  ir::LowerOptions lowered_for_;
  ir::Shader lowered_;
  std::optional<ir::Shader> gcn_;
  std::optional<ir::Shader> r600_;
};

}  // namespace wavediff::backend
