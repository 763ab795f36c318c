// Runs one conformance script against its own expectations.
#pragma once

#include <string_view>

#include "conform/executable.h"
#include "conform/outcome.h"

namespace wavediff::conform {

struct ScriptRun {
  std::string_view bytes;
  std::string_view path;  // See ParseScript.
  Target target;
  bool wants_png = false;
};

// Stops at the first failure. Whatever is wrong with the script is in the outcome.
Outcome RunScript(const ScriptRun& run, base::Watchdog& watchdog);

}  // namespace wavediff::conform
