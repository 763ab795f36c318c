// The builtin compiler, for every chip.
#pragma once

#include <memory>
#include <string>

#include "backend/common/options.h"
#include "isa/chip.h"
#include "isa/program.h"

namespace wavediff::shader {
class Module;
}

namespace wavediff::backend {

// Lowers and cleans a module once for each family of chips, when a chip first needs it. The module
// must outlive the compiler. Compile and PrintIr throw base::Unsupported and InternalError.
class BuiltinCompiler {
 public:
  BuiltinCompiler(const shader::Module& module, const Options& options);
  ~BuiltinCompiler();

  isa::Program Compile(const isa::Chip& chip) const;
  // What the chip's back end is given.
  std::string PrintIr(const isa::Chip& chip) const;

 private:
  class MiddleEnd;

  Options options_;
  std::unique_ptr<MiddleEnd> middle_;
};

}  // namespace wavediff::backend
