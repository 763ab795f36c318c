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

// The child reads `input` on its standard input. At the time limit, in seconds, it is killed with
// all that it has started. Throws shader::BadInput if the program cannot be started.
ChildResult RunChild(const std::string& program, const std::vector<std::string>& arguments,
                     std::string_view input, double time_limit);

}  // namespace wavediff::backend::llvm
