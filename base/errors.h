// The two ways in which work on a shader stops without anything being wrong with a compiler.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace wavediff::base {

// The user's input is wrong or past a limit (exit code 2). Whoever knows the file adds its name.
class BadInput : public std::runtime_error {
 public:
  BadInput(uint32_t line, const std::string& cause) : std::runtime_error(cause), line_(line) {}
  // Counted from 1; 0 when the cause is the file as a whole.
  uint32_t line() const { return line_; }

 private:
  uint32_t line_;
};

// Valid input that needs something which wavediff, a compiler or a chip lacks. what() names it.
class Unsupported : public std::runtime_error {
 public:
  explicit Unsupported(const std::string& feature, uint32_t line = 0)
      : std::runtime_error(feature), line_(line) {}
  uint32_t line() const { return line_; }

 private:
  uint32_t line_;
};

}  // namespace wavediff::base
