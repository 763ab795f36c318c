// Any producer's SPIR-V in the form that glslang gives it, which is all that the reference and the
// lowering have to know:
//
// - Blocks are in the order of their nesting, and a case's label has a lower id than that of the
//   case into which it falls.
// - There are no phis, and values go from one block to another only through variables.
// - There is no OpCopyMemory.
#pragma once

#include "shader/module.h"

namespace wavediff::shader {

// Throws Unsupported for pointers and images that are chosen at run time.
Module InPlainForm(Module module);

}  // namespace wavediff::shader
