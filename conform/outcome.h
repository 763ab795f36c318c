// What became of one script on the reference or on one chip.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace wavediff::conform {

enum class Result : uint8_t {
  kPass,
  kFail,
  kSkip,    // It needs something that wavediff, the compiler or the chip lacks.
  kError,   // It is malformed or past a limit.
  kBroken,  // wavediff itself failed.
};

struct Outcome {
  Result result = Result::kPass;
  uint32_t line = 0;  // Of the script; 0 if there is none to name.
  std::string message;
  std::string png;  // The framebuffer at a failure, if it was asked for and there is one.
  void Fields(auto& visit) { visit(result, line, message, png); }
};

// A probe that does not hold, an alarm, or a compiler that died.
class Failure : public std::runtime_error {
 public:
  // With line 0, the command that is running gives the line.
  explicit Failure(const std::string& message, uint32_t line = 0)
      : std::runtime_error(message), line_(line) {}
  uint32_t line() const { return line_; }

 private:
  uint32_t line_;
};

}  // namespace wavediff::conform
