// The facts of an expression from those of its operands. The generator applies this to each node
// that it builds, and the mutator to each node that it parsed.
#pragma once

#include <span>
#include <vector>

#include "fuzz/generator/facts.h"
#include "glsl/tree.h"
#include "shader/stage.h"

namespace wavediff::fuzz {

using namespace glsl;

// The elements that seeded inputs give a runtime array.
inline constexpr uint32_t kRuntimeArrayCount = 256;

// The significant bits of a half or a double.
constexpr int PrecisionOf(Type type) { return type.bits == 16 ? 11 : 53; }

// What seeded inputs put in an input, a resource or a built-in variable.
Facts SeededFacts(const Variable& variable, shader::Stage stage);

// `expr` is no variable, assignment or call of the shader's own function. `has_helpers` says
// whether helper lanes may be running it.
Facts Infer(const Program& program, const Expr& expr, std::span<const Facts> operands,
            bool has_helpers);

// The facts of `a op b`, whose type is `type`.
Facts InferBinary(Op op, Type type, const Facts& a, const Facts& b);

// The range of a call of a built-in function. Infer adds how uniform it is.
Facts InferBuiltin(const Program& program, const Expr& call, std::span<const Facts> operands);

}  // namespace wavediff::fuzz
