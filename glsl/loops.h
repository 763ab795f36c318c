// Recognises loops that count up or down to a limit, which are all that the generator writes.
#pragma once

#include <optional>

#include "glsl/tree.h"

namespace wavediff::glsl {

struct CountedLoop {
  VariableId counter = 0;
  int step = 1;  // What each trip adds to it.
  const Expr* limit = nullptr;
  bool includes_limit = false;
  bool steps_before_test = false;
  std::optional<VariableId> flag;  // A bool that takes the test's result to the loop's condition.
};

// The caller must check that nothing else writes the counter or the flag.
std::optional<CountedLoop> AsCountedLoop(const Stmt& loop);

// The loops that do not plainly count from one small number to another.
int CountOpenLoops(const Program& program);

// Whether some case of a switch runs on into the next.
bool FallsThrough(const Stmt& choice);

}  // namespace wavediff::glsl
