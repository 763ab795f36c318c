// Something that looks on while waves run. It may raise an alarm, but changes no value.
#pragma once

#include <span>

#include "oracle/amdgpu/wave.h"

namespace wavediff::oracle::amdgpu {

class Watcher {
 public:
  virtual ~Watcher() = default;

  // For each wave of a group, in the order of slots, before any of them runs.
  virtual void Launched(const Wave&) {}
  // The step has its register numbers as the wave sees them, with any index added.
  virtual void Before(const Wave&, const Step&) {}
  // Context::touches holds what the step touched. Not called if the step raised an alarm.
  virtual void After(const Wave&, const Step&) {}
  // Every wave of the group has reached a barrier or ended. Also called when all have ended.
  virtual void BarrierReleased(std::span<const Wave>) {}
  // The run is over, and its alarm, if any, is in the observation.
  virtual void Finish() {}
};

}  // namespace wavediff::oracle::amdgpu
