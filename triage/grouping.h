// Sorts findings into bugs, from their evidence and from nothing else.
#pragma once

#include <span>
#include <vector>

#include "triage/evidence.h"

namespace wavediff::triage {

// The places of the findings whose reduction could change the groups, and that have none yet. Call
// it again once they have, until it gives nothing. Known ones come last.
std::vector<size_t> WorthReducing(std::span<const Evidence> findings);

// Places in `findings`, of which no more are worth reducing. New groups with the most hits come
// first, and in each group the best finding, which has been reduced.
std::vector<std::vector<size_t>> GroupByCause(std::span<const Evidence> findings);

}  // namespace wavediff::triage
