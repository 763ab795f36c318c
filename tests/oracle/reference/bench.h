// Runs a few lines of GLSL on the reference, with inputs that a test can see at a glance.
//
// Every stage has `f[]` and `i[]` (push constants), `data[]` and `floats[]` (coherent views of
// buffer 0, whose word n is n), `plain[]` (buffer 1, zeros), `bufs[4].word` (100 + element), `tex`,
// `itex`, `cube`, and `lane`. A fragment shader also has the outputs `o` (float) and `u` (uint),
// the input `v` = (x / 8, y / 8, 1, 0), and `x` and `y`: quad q has its top left pixel at (2q, 0).
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "oracle/reference/reference.h"

namespace wavediff::oracle {

class Bench {
 public:
  Bench();

  Bench& Floats(const std::vector<float>& values);
  Bench& Ints(const std::vector<int32_t>& values);
  Bench& Live(uint64_t lanes);

  // `body` goes inside main, and `globals` before it.
  Expectation Fragment(std::string_view body, std::string_view globals = "") const;
  Expectation Vertex(std::string_view body, std::string_view globals = "") const;
  Expectation Compute(uint32_t size, std::string_view body, std::string_view globals = "") const;

  shader::Inputs inputs;
  ReferenceOptions options;

 private:
  Expectation Run(shader::Stage stage, const std::string& text) const;
};

// "1.5", "7", "[0.25, 0.5]" or "undefined".
std::string Text(const ExpectedWord& word);
// The first output that a lane of wave 0 has.
const ExpectedWord& OutputOf(const Expectation& expectation, int lane = 0);
std::string Out(const Expectation& expectation, int lane = 0);
std::string Word(const Expectation& expectation, size_t index, size_t buffer = 0);
bool Contains(const ExpectedWord& word, float value);

}  // namespace wavediff::oracle
