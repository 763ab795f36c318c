// Cross-over: statements of one program, made at home in another.
#pragma once

#include "fuzz/mutator/mutations.h"

namespace wavediff::fuzz {

// Copies a few statements of `donor` to some place of the context's program, with the functions
// and resources that they use. The locals that they need get new values. False if it cannot be
// done.
bool Graft(Context& c, const Sites& sites, Program& donor, const Survey& donor_survey);

}  // namespace wavediff::fuzz
