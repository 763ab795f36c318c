// Works out a module's inputs, outputs and resources from its global variables.
#pragma once

#include "shader/module.h"

namespace wavediff::shader {

void ReflectVariables(const Module& module, Interface& interface);

}  // namespace wavediff::shader
