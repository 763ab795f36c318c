// Runs a program as a child process, with no shell.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace wavediff::backend::llvm {

struct ChildResult {
  enum class End : uint8_t { kSucceeded, kFailed, kPastLimit };
  End end = End::kSucceeded;
  std::string how;  // Such as "exit code 1" or "Segmentation fault".
  std::string output;
  std::string errors;
  double seconds = 0;  // Of processor time.
};

struct ChildLimits {
  // Past this the child gets SIGXCPU, at which LLVM's tools say what they were working on.
  double processor_seconds = 0;
  double wall_seconds = 0;  // Past this it is killed, with all that it has started.
  // Past this much resident memory it is stopped as at its time limit. A limit on addresses would
  // shut out a build with AddressSanitizer.
  uint64_t memory_mib = 2048;
};

// The child reads `input` on its standard input. Throws shader::BadInput if the program cannot be
// started.
ChildResult RunChild(const std::string& program, const std::vector<std::string>& arguments,
                     std::string_view input, ChildLimits limit);

}  // namespace wavediff::backend::llvm
