// The builtin compiler, for every chip.
#pragma once

#include <map>
#include <string>
#include <utility>

#include "backend/common/options.h"
#include "backend/ir/passes.h"
#include "isa/program.h"

namespace wavediff::backend {

// Lowers and cleans a module once for each family of chips and wave size.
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
  std::map<std::pair<isa::Family, int>, ir::Shader> cleaned_;
};

}  // namespace wavediff::backend
