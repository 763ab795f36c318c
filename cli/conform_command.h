#pragma once

#include "cli/arguments.h"

namespace wavediff::cli {

// Throws as the other subcommands do.
ExitCode RunConform(const Arguments& arguments);

}  // namespace wavediff::cli
