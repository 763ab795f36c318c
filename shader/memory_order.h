// Works out which order a module asks for between the memory accesses of its invocations.
#pragma once

#include "shader/module.h"

namespace wavediff::shader {

// The module's resources must have been reflected.
MemoryOrder ReflectMemoryOrder(const Module& module);

}  // namespace wavediff::shader
