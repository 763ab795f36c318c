// A programmable stage as the fixed functions see it: the reference or a machine, bound to its
// resources.
#pragma once

#include <cstdint>
#include <vector>

#include "oracle/common/expectation.h"
#include "shader/inputs.h"

namespace wavediff::conform::raster {

using shader::LaneMask;
using shader::PerLane;

// The waves that a stage is given at a time, which bounds the memory of a draw.
inline constexpr size_t kBatchWaves = 64;

struct ShadedOutput {
  oracle::OutputId id;
  LaneMask written;
  PerLane<uint32_t> values = {};
};

struct ShadedWave {
  LaneMask survivors;
  std::vector<ShadedOutput> outputs;
};

class ShaderStage {
 public:
  virtual ~ShaderStage() = default;
  // Where the caller puts the waves, with their primitives or attributes.
  virtual shader::Inputs& inputs() = 0;
  // One result for each of those waves. Throws if they cannot be run.
  virtual std::vector<ShadedWave> Run() = 0;
};

}  // namespace wavediff::conform::raster
