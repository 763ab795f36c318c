// Runs another program, with no shell, under limits that hold for all that it starts.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace wavediff::base {

struct ProgramRun {
  std::string path;
  std::vector<std::string> arguments;
  std::vector<std::string> variables;  // NAME=VALUE, ahead of our own environment.
  std::string_view input;
  // Processor time and time asleep together. Waiting for a processor does not count, so a busy
  // machine raises no alarm.
  double seconds = 0;
  // Resident memory and output together. A limit on addresses would shut out AddressSanitizer.
  uint64_t memory_mib = 2048;
};

struct ProgramResult {
  enum class End : uint8_t { kSucceeded, kFailed, kPastLimit };
  End end = End::kSucceeded;
  std::string how;  // Such as "exit code 1" or "Segmentation fault".
  std::string output;
  std::string errors;
  double seconds = 0;  // Of processor time.
  double seconds_asleep = 0;
  void Fields(auto& visit) { visit(end, how, output, errors, seconds, seconds_asleep); }
};

// At a limit the processes get SIGXCPU, at which many compilers say what they were working on, and
// soon after they are killed. None outlives the call, or the caller. Throws BadInput if the
// program cannot be started.
ProgramResult RunProgram(const ProgramRun& run);

}  // namespace wavediff::base
