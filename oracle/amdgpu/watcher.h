// Something that looks on while waves run. It may raise an alarm, but changes no value.
#pragma once

#include <functional>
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

using StepRunner = std::function<void(const Step&)>;

// What oracle/explain adds for RunOptions::explain. Unlike a watcher, it may change the run.
class Experimenter {
 public:
  virtual ~Experimenter() = default;

  virtual void Launched(const Wave& wave) = 0;
  // `plain` runs a step as the chip does. Context::touches then holds what it touched.
  virtual void Run(Wave& wave, const Step& step, const StepRunner& plain) = 0;
};

}  // namespace wavediff::oracle::amdgpu
