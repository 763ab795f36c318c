// What a compiler's freedoms do to single operations.
#pragma once

#include "oracle/reference/step.h"

namespace wavediff::oracle::reference {

// Widens a result by what regrouping the arithmetic around it could add.
void AllowRewrites(const Step& step);

// Whether an active lane may have done what SPIR-V calls undefined behaviour.
bool MayHaveUndefinedBehaviour(const Step& step);

// Vulkan lets an array of push constants be indexed only uniformly. `has_company`: lanes of which
// nothing is known may run too.
void RequireUniformPushIndex(const Step& step, const Access& access, bool has_company);

bool TellsPlaceInWave(const Op& op);

}  // namespace wavediff::oracle::reference
