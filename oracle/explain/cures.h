// The search for an experiment on the machine that makes a failing run right.
#pragma once

#include <functional>
#include <optional>

#include "oracle/explain/provenance.h"

namespace wavediff::oracle {

struct Attempt {
  uint64_t wrongness = 0;  // 0 if the run was right.
  uint64_t steps = 0;
  bool followed_one_lane = false;
  History history;
  bool was_stopped = false;  // By an alarm, so that `wrongness` counts no results.
};

using TryExperiment = std::function<Attempt(const Experiment&, bool records_history)>;

// Whether an experiment that cures this run does as well on other inputs. With few results, or few
// that they can be, a wrong change often gives the right ones by chance.
using HoldsElsewhere = std::function<bool(const Experiment&)>;

struct Cure {
  Experiment experiment;        // With few sites. The first is the nearest to the symptom.
  uint64_t wrongness_left = 0;  // From a second fault.
  // What happened at that site in the failing run.
  LaneMask exec;
  LaneMask lanes;  // That the experiment changes there, and that matter.
  std::optional<isa::ByteOffset> witness;
  bool is_for_one_lane = false;
  bool came_through_quad = false;  // Only as the value of another lane in the quad.
};

// `failure` is the run with no experiment, and has a history. The work is bounded by a count of
// instructions, so the answer is the same every time.
std::optional<Cure> SeekCure(const Attempt& failure, const Symptom& symptom,
                             const TryExperiment& attempt, const HoldsElsewhere& holds_elsewhere);

}  // namespace wavediff::oracle
