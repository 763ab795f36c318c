#pragma once

#include "backend/compiler.h"

namespace wavediff::backend::llvm {

const Driver& TheDriver();

}  // namespace wavediff::backend::llvm
