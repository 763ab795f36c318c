// Dependencies that the chip does not check, and that the compiler must space out with wait states.
// Those are counted along the path that the wave took.
#pragma once

#include <bitset>
#include <cstdint>
#include <vector>

#include "oracle/amdgpu/code.h"
#include "oracle/amdgpu/scoreboard.h"

namespace wavediff::oracle::amdgpu {

class Hazards {
 public:
  void Reset();

  // Raises an alarm if the step comes too soon after another, and then remembers it. The step must
  // be one of the code's own.
  void Issue(const Code& code, const Step& step, const Scoreboard& scoreboard);

 private:
  // The first half of a hazard. It is kept for as long as its row asks, however long that is.
  struct Open {
    const Hazard* hazard = nullptr;
    const Step* first = nullptr;
    int states = 0;  // That have passed since.
    bool crosses_blocks = false;
    std::bitset<kScalarRegisters> replaced = {};  // By a later step.

    bool Concerns(Registers used) const;
  };
  void Check(const Code& code, const Step& step, const Hazard& hazard) const;
  void TrackVccz(const Code& code, const Step& step, const Scoreboard& scoreboard);

  std::vector<Open> open_;              // The oldest first.
  const Step* vccz_spoiler_ = nullptr;  // The scalar load after which vccz cannot be trusted.
};

}  // namespace wavediff::oracle::amdgpu
