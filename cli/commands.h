// The subcommands. Each may throw base::BadInput or std::system_error with a text that is ready
// to print; the exit code is then 2.
#pragma once

#include "cli/arguments.h"

namespace wavediff::cli {

ExitCode RunCheck(const Arguments& arguments);
ExitCode RunReplay(const Arguments& arguments);
ExitCode RunReplayOnDevice(const Arguments& arguments);
ExitCode RunFuzz(const Arguments& arguments);
ExitCode RunGenerate(const Arguments& arguments);
ExitCode RunCompile(const Arguments& arguments);
ExitCode RunOnce(const Arguments& arguments);
ExitCode RunFaults(const Arguments& arguments);
ExitCode RunReduce(const Arguments& arguments);
ExitCode RunTriage(const Arguments& arguments);
ExitCode RunBlame(const Arguments& arguments);
ExitCode RunKnown(const Arguments& arguments);
ExitCode RunExport(const Arguments& arguments);
ExitCode RunConform(const Arguments& arguments);

}  // namespace wavediff::cli
