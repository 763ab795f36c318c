// Which functions, variables and structs a program uses, and whether it may use them there.
#pragma once

#include <vector>

#include "glsl/tree.h"

namespace wavediff::glsl {

// The functions that main and the global initialisers reach, each after those that it calls.
std::vector<FunctionId> ReachableFunctions(const Program& program);

// For each variable, how many expressions name it, in `globals` and the reachable functions.
std::vector<int> CountUses(const Program& program);

// For each struct, whether `globals` or a reachable function needs its definition.
std::vector<bool> UsedStructs(const Program& program);

// Removes the globals that nothing names. Returns whether there were any.
bool DropUnusedGlobals(Program& program);

// False if an edit has left a name out of scope, a jump with no target, or the like.
bool IsWellFormed(const Program& program);

// The statements of the reachable functions. A pair of braces and a case label are not statements.
int CountStatements(const Program& program);

}  // namespace wavediff::glsl
