// Runs a program as a child process, with no shell.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace wavediff::backend::llvm {

struct ChildResult {
  enum class End : uint8_t { kSucceeded, kFailed, kTimedOut };
  End end = End::kSucceeded;
  std::string how;  // Such as "exit code 1" or "Segmentation fault".
  std::string output;
  std::string errors;
  double seconds = 0;  // Of processor time.
};

struct TimeLimit {
  // Past this the child gets SIGXCPU, at which LLVM's tools say what they were working on.
  double processor_seconds = 0;
  double wall_seconds = 0;  // Past this it is killed, with all that it has started.
};

// The child reads `input` on its standard input. Throws shader::BadInput if the program cannot be
// started.
ChildResult RunChild(const std::string& program, const std::vector<std::string>& arguments,
                     std::string_view input, TimeLimit limit);

}  // namespace wavediff::backend::llvm
