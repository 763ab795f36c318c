// The code that a lane may or may not run after a branch that cannot be decided, and what can be
// said of that code without running it.
#pragma once

#include <cstdint>

#include "oracle/reference/memory.h"
#include "oracle/reference/step.h"

namespace wavediff::oracle::reference {

struct DoubtfulCode {
  uint32_t first = 0;   // In Program::ops.
  uint32_t end = 0;     // The kEnd of `region`.
  uint32_t region = 0;  // The smallest that no path from the branch can leave.
};

DoubtfulCode CodeInDoubt(const Program& program, uint32_t branch);

// A store or atomic in `code` that may be out of bounds on some path that `lanes` could take from
// here, or null. Helpers store to their variables alone.
const Op* FindWildStore(const Program& program, const DoubtfulCode& code, const Value* registers,
                        Memory& memory, LaneMask lanes, LaneMask helpers);

struct VariableBound {
  uint32_t variable = 0;
  int lane = 0;
  IntRange range;
};

// A closer and slower look, for one lane: it goes both ways at each branch that it cannot decide.
// True if there are few paths, and no store on them is out of bounds. It then adds the small
// integers that variables are sure to hold at the end.
bool FollowEveryPath(const Program& program, const DoubtfulCode& code, const Op& branch,
                     const Value* registers, Memory& memory, int lane,
                     std::vector<VariableBound>& bounds, uint64_t& steps);

}  // namespace wavediff::oracle::reference
