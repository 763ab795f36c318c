#include "harness/compiler.h"

#include "shader/errors.h"

namespace wavediff::harness {

std::unique_ptr<Compiler> MakeCompiler(const CompilerChoice& /*choice*/) {
  throw shader::BadInput(0, "this build has no compiler");
}

}  // namespace wavediff::harness
