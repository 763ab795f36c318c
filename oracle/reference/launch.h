// What a wave starts with: its lanes, built-in variables, attributes and barycentrics.
#pragma once

#include <cstdint>

#include "oracle/reference/step.h"
#include "shader/inputs.h"

namespace wavediff::oracle::reference {

uint32_t WavesPerGroup(const shader::Interface& interface, int wave_size);
uint64_t WaveCount(const shader::Interface& interface, const shader::Inputs& inputs);

class Launch {
 public:
  Launch(const shader::Interface& interface, const shader::Inputs& inputs, uint32_t wave);

  LaneMask live() const { return live_; }
  // With the helpers.
  LaneMask running() const { return running_; }
  LaneMask StippledOut() const;
  void Run(const Step& step) const;

 private:
  uint32_t BuiltIn(spv::BuiltIn built_in, uint32_t component, int lane) const;
  uint32_t ComputeBuiltIn(spv::BuiltIn built_in, uint32_t component, int lane) const;
  void LoadAttribute(const Step& step) const;
  void LoadPlane(const Step& step) const;
  void LoadBarycentric(const Step& step) const;

  const shader::Interface& interface_;
  const shader::Inputs& inputs_;
  uint32_t wave_;
  uint32_t wave_in_group_ = 0;
  std::array<uint32_t, 3> group_ = {};
  LaneMask live_;
  LaneMask running_;
};

}  // namespace wavediff::oracle::reference
