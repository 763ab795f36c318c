// What oracle/explain adds to a run with RunOptions::explain.
#pragma once

#include <array>
#include <cstdint>

#include "oracle/r600/wave.h"

namespace wavediff::oracle::r600 {

// For each instruction of a bundle, the lanes that run it.
using SlotLanes = std::array<LaneMask, hw::kMaxSlots>;

// Each member is called before the instruction reads anything. An experiment may change `lanes`,
// and the wave's registers.
class Watcher {
 public:
  virtual ~Watcher() = default;

  virtual void OnLaunch(const Wave& wave) = 0;
  virtual void OnBundle(Wave& wave, const PlacedBundle& bundle, SlotLanes& lanes) = 0;
  virtual void OnFetch(Wave& wave, uint32_t step, size_t index, LaneMask& lanes) = 0;
  virtual void OnExport(Wave& wave, ByteOffset address, uint32_t gpr, uint8_t select,
                        OutputId id) = 0;
};

}  // namespace wavediff::oracle::r600
