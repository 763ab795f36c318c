// One shader of a script, ready to run on the reference or on a machine.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "backend/drivers.h"
#include "check/machines.h"
#include "conform/device/gpu.h"
#include "conform/raster/stage.h"
#include "conform/script/script.h"
#include "oracle/reference/reference.h"

namespace wavediff::conform {

// With no chip and no device, the reference.
struct Target {
  const isa::Chip* chip = nullptr;
  // The reference takes another where a pipeline requires it.
  int wave_size = chip != nullptr ? chip->wave_sizes.front() : shader::kMaxWaveSize;
  backend::Compiler* compiler = nullptr;
  backend::Options options;
  // For what a machine's registers hold at the start, and for an outside compiler's IR.
  uint64_t seed = 0;
  // If set, sees the inputs of each run of a shader.
  std::function<void(shader::Stage, const shader::Inputs&)> observe;
  device::Gpu* gpu = nullptr;
};

class Executable {
 public:
  // One for each shader of the script; the target outlives them. Throws BadInput, Unsupported or
  // Failure, with script lines.
  static std::vector<std::unique_ptr<Executable>> BuildAll(const Script& script,
                                                           const Target& target,
                                                           base::Watchdog& watchdog);

  Executable(const ShaderSource& source, const Target& target);

  const shader::Module& module() const { return module_; }
  // Empty for Vulkan GLSL.
  const shader::LegacyShader& legacy() const { return legacy_; }

  // In a pipeline that requires this size, or 0 for any. Throws Unsupported.
  int WaveSize(int required) const;

  // Leaves the final contents in the buffers of `inputs`. Throws Failure or Unsupported.
  std::vector<raster::ShadedWave> Run(shader::Inputs& inputs);

 private:
  void Load(backend::Compiled compiled);
  std::vector<raster::ShadedWave> Interpret(shader::Inputs& inputs) const;
  std::vector<raster::ShadedWave> Emulate(shader::Inputs& inputs);
  uint32_t ScriptLine(uint32_t shader_line) const { return first_line_ + shader_line; }

  const Target& target_;
  uint32_t first_line_;
  shader::LegacyShader legacy_;
  shader::Module module_;
  std::optional<oracle::Reference> reference_;
  std::optional<isa::Program> program_;
  std::unique_ptr<oracle::Machine> machine_;
  uint64_t runs_ = 0;
};

}  // namespace wavediff::conform
