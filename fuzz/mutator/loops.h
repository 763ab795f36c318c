// Recognises loops that count up to a limit, which are all that the generator writes.
#pragma once

#include <optional>

#include "fuzz/syntax/tree.h"

namespace wavediff::fuzz {

struct CountedLoop {
  VariableId counter = 0;  // Each trip adds 1 to it.
  const Expr* limit = nullptr;
  bool includes_limit = false;
};

// The caller must check that nothing else writes the counter.
std::optional<CountedLoop> AsCountedLoop(const Stmt& loop);

// Whether some case of a switch runs on into the next.
bool FallsThrough(const Stmt& choice);

}  // namespace wavediff::fuzz
