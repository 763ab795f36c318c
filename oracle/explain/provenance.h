// Where a wrong result came from: a walk backwards through the history of a run.
#pragma once

#include <optional>
#include <vector>

#include "oracle/common/experiment.h"

namespace wavediff::oracle {

// Where a run shows that something is wrong.
struct Symptom {
  uint32_t wave = 0;
  LaneMask lanes;
  std::optional<isa::ByteOffset> address;  // None for an instruction that never ran.
  std::optional<OutputId> output = {};
};

struct Walk {
  // Follows the lanes that this experiment would add, and the values that it would keep.
  const ExperimentKind* supposing = nullptr;
  bool from_every_result = false;
  bool crosses_quads = true;
  bool follows_paths = true;  // Also what decided which lanes ran.
};

// An event, and the lanes in which it wrote, or left unwritten, something that the symptom rests
// on.
struct Ancestor {
  const Event* event = nullptr;
  LaneMask lanes;
  bool is_whole = false;  // Its result is read as one number.
};

// The latest first.
std::vector<Ancestor> Ancestors(const History& history, const Symptom& symptom, const Walk& walk);

// The last instruction before `event` that turned the lane on or off.
std::optional<isa::ByteOffset> LastSwitch(const History& history, const Event& event, int lane);

}  // namespace wavediff::oracle
