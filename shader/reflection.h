// Works out a module's inputs, outputs and resources from its global variables.
#pragma once

#include "shader/module.h"

namespace wavediff::shader {

void ReflectVariables(const Module& module, Interface& interface);

// Whether some function of the module mentions a global variable.
bool IsUsed(const Module& module, Id variable);

// Whether two different resources are views of the same descriptors.
bool ShareBinding(const Resource& a, const Resource& b);

// Throws BadInput if the shader uses variables that no pipeline could feed together, and
// Unsupported if one could but wavediff cannot. It is no part of making a Module, since
// OpenGL-style GLSL overlaps until it is renumbered.
void CheckAliasing(const Module& module);

}  // namespace wavediff::shader
