// The reductions. Each goes once over the best program and tries what it can at each place.
#pragma once

#include "triage/reducer/search.h"

namespace wavediff::triage {

// statement_passes.cc
// Runs of statements, long ones first. What they declared becomes a constant.
void RemoveStatements(Search& search);
// Replaces a branch, loop or switch by what is in it, and merges nested branches.
void FlattenControlFlow(Search& search);
// Replaces a variable by its value, and `x += y` by `x = y`.
void InlineVariables(Search& search);

// expression_passes.cc
// Replaces an expression by a constant or by a part of itself.
void SimplifyExpressions(Search& search);

// declaration_passes.cc
void InlineFunctions(Search& search);
void RemoveParameters(Search& search);
// Of structs and blocks.
void RemoveMembers(Search& search);
void RemoveQualifiers(Search& search);

}  // namespace wavediff::triage
