// Something that looks on while waves run, and changes no value.
#pragma once

#include "oracle/gcn/wave.h"

namespace wavediff::oracle::gcn {

class Watcher {
 public:
  virtual ~Watcher() = default;

  virtual void Launched(const Wave&) {}
  // The step has its register numbers as the wave sees them, with any index added.
  virtual void Before(const Wave&, const Step&) {}
  // Context::touches holds what the step touched. Not called if the step raised an alarm.
  virtual void After(const Wave&, const Step&) {}
  // The run is over, and its alarm, if any, is in the observation.
  virtual void Finish() {}
};

}  // namespace wavediff::oracle::gcn
