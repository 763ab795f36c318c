// The rules that one operation must keep to be defined, given the facts of its operands.
#pragma once

#include <span>

#include "fuzz/generator/facts.h"
#include "fuzz/generator/situation.h"
#include "glsl/tree.h"

namespace wavediff::fuzz {

using namespace glsl;

// It may steer lanes or form an address.
inline bool IsDecided(const Facts& facts) { return facts.IsExact() && !facts.live_only; }

bool IsHelperQuery(const Program& program, const Expr& expr);

// An index into an array whose elements belong to invocations.
bool IsSlotAccess(const Program& program, const Expr& expr);

enum class Use : uint8_t { kRead, kWrite, kAtomic };

// `index` has Op::kIndex. These count the rules that may be broken.
int IndexRisks(const Program& program, const Situation& at, const Expr& index,
               const Facts& position, Use use);
int BuiltinRisks(const Program& program, const Situation& at, const Expr& call,
                 std::span<const Facts> operands, bool has_helpers);

// Whether an operand may be replaced by any other with the same facts. Some must be constant, and
// some keep a rule that facts cannot state, such as being no zero or naming an active lane.
bool IsReplaceable(const Program& program, const Expr& parent, size_t operand);

}  // namespace wavediff::fuzz
