// The experiment in which an SGPR may hold another value for each lane. An instruction that reads
// such a register runs once for each value.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "oracle/amdgpu/watcher.h"
#include "oracle/explain/amdgpu/facts.h"

namespace wavediff::oracle::amdgpu {

// Numbers the scalars that a step writes: SGPRs, and the lane of a VGPR that one is spilled to.
std::vector<uint32_t> ScalarResults(const Wave& wave, const Step& step);

class LaneScalars {
 public:
  // Runs any step. A branch can only follow one lane, `leader`; the result is whether others would
  // have gone another way.
  bool Run(Wave& wave, const Step& step, const Facts& facts, int leader, const StepRunner& run);

  // What each lane takes a register to hold.
  Row View(const Wave& wave, uint32_t number) const;
  void SetView(uint32_t number, const Row& view) {
    views_[number] = view;
    has_parted_ = true;
  }

 private:
  void ViewCondition(Wave& wave, const Step& step);
  bool RunViews(Wave& wave, const Step& step, const Facts& facts, int leader,
                const StepRunner& run);

  bool has_parted_ = false;
  std::optional<LaneMask> last_and_;  // The mask that SCC stands for, if it does.
  std::map<uint32_t, Row> views_;
};

}  // namespace wavediff::oracle::amdgpu
