// The reference interpreter: what a shader must give, and how surely. docs/reference.md has the
// rules.
#pragma once

#include <cstdint>
#include <memory>

#include "oracle/common/expectation.h"
#include "shader/freedoms.h"
#include "shader/inputs.h"
#include "shader/limits.h"
#include "shader/module.h"

namespace wavediff::oracle {

namespace reference {
struct Program;
}

struct ReferenceOptions {
  uint64_t max_steps = shader::kMaxSteps;  // For each wave.
  // Fills ExpectedWave::side_effects and ::derivatives.
  bool record_events = true;
  // For conformance scripts: only the best guess is computed, and branches, indices and texel
  // choices follow it. Every word that is written is then reported as exact, no lane is
  // undecided, and races and broken promises go unchecked. Several times faster.
  bool best_guess = false;
  shader::Freedoms freedoms = {};
};

// Holds one module, translated once, and runs it any number of times. The module outlives it.
class Reference {
 public:
  // Throws base::Unsupported, naming what it lacks.
  explicit Reference(const shader::Module& module);
  Reference(Reference&&) noexcept;
  Reference& operator=(Reference&&) noexcept;
  ~Reference();

  // Whatever the shader does, the answer is in the Expectation.
  Expectation Run(const shader::Inputs& inputs, const ReferenceOptions& options = {}) const;

 private:
  std::unique_ptr<const reference::Program> program_;
};

}  // namespace wavediff::oracle
