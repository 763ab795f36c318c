// Type resolution. It trusts the shader to be valid, which is for glslang to judge, and refuses
// only what would leave the tree without a meaning.
#pragma once

#include <optional>

#include "glsl/tree.h"

namespace wavediff::glsl {

// The type of `expr`, from those of its operands. A literal or a constructor keeps its own.
std::optional<Type> ResolveType(const Program& program, const Expr& expr);

// Whether a value converts implicitly.
bool Converts(Type from, Type to);

}  // namespace wavediff::glsl
