// What every compiler is told besides the shader and the chip.
#pragma once

#include <cstdint>
#include <stdexcept>

#include "backend/common/faults.h"
#include "backend/common/passes.h"
#include "base/errors.h"
#include "shader/interface.h"

namespace wavediff::backend {

// The lowest register limit that any shader can be compiled for.
inline constexpr uint32_t kMinRegisterLimit = 24;

struct Options {
  Faults faults;
  shader::PipelineState state;
  // Compile a prolog, a main part and an epilog separately. GCN fragment and vertex shaders only;
  // ignored elsewhere.
  bool parts = false;
  // At most this many VGPRs, and as many SGPRs, or as few as the launch allows. 0: all the chip
  // has.
  uint32_t register_limit = 0;
  // Run the verifiers between passes.
  bool verify = false;
  // For the builtin compiler's experiments. Each part adds its dumps, the last part first.
  SkippedPasses skipped;
  std::vector<std::vector<PassDump>>* dumps = nullptr;
};

// A compiler found one of its own invariants broken. The verdict is compiler-crash.
class InternalError : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

inline void RequireExists(isa::Target target) {
  if (target.Exists()) return;
  throw base::Unsupported("waves of " + std::to_string(target.wave_size) + " lanes on " +
                          std::string(target.chip->name));
}

}  // namespace wavediff::backend
