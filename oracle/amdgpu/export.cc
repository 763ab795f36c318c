// Exports, and the rules about which a stage must make.
#include "oracle/amdgpu/alarms.h"
#include "oracle/amdgpu/units.h"

namespace wavediff::oracle::amdgpu {

using isa::gcn::kTargetDepth;
using isa::gcn::kTargetParameter;
using isa::gcn::kTargetPosition;

std::optional<OutputId> OutputOf(const isa::Program& program, uint8_t target, uint8_t channel) {
  if (target < kTargetDepth || target >= kTargetParameter) {
    return OutputId{OutputKind::kLocation, program.outputs[target % kTargetParameter], channel};
  }
  if (target == kTargetPosition) return OutputId{OutputKind::kPosition, 0, channel};
  if (channel != 0) return std::nullopt;
  if (target == kTargetDepth) return OutputId{OutputKind::kDepth};
  if (target == kTargetPosition + 1) return OutputId{OutputKind::kPointSize};
  return std::nullopt;
}

void RunExport(Context& context, Wave& wave, const Step& step) {
  const Instruction& in = step.instruction;
  const LaneMask exec = wave.exec();
  if (in.compressed) RaiseUnsupported(context.code, step, "16-bit colour formats");
  // Parameters may follow the last position, and `done` means nothing on them.
  if (in.target < kTargetParameter) {
    if (exec.None() && !in.done && !in.valid_mask) return;
    if (wave.exported_done) {
      RaiseInvalid(context.code, step, "export-after-done", "follows the export that had `done`");
    }
    wave.exported_done = in.done;
  }
  wave.exported_position |= in.target == kTargetPosition;

  ActualWave& actual = context.observation.waves[wave.index];
  const bool is_pixel = context.code.program().stage == isa::HardwareStage::kPixel;
  if (in.valid_mask || !is_pixel) actual.last_export = step.address;
  if (in.valid_mask && is_pixel) {
    wave.exported_valid_mask = true;
    actual.survivors = exec & wave.launched;
  }
  for (uint8_t channel = 0; channel < 4; ++channel) {
    const std::optional<OutputId> id = OutputOf(context.code.program(), in.target, channel);
    if (!id || in.src[channel].IsNone()) continue;
    ActualOutput& output = actual.Output(*id);
    output.written |= exec;
    output.address = step.address;
    CopyLanes(output.values, wave.vgprs[in.src[channel].value], exec);
  }
}

void CheckExportsComplete(const Context& context, const Wave& wave, const Step& step) {
  const auto require = [&](bool exported, std::string_view predicate) {
    if (!exported) RaiseInvalid(context.code, step, "export-missing", predicate);
  };
  switch (context.code.program().stage) {
    case isa::HardwareStage::kPixel:
      require(wave.exported_done, "ends a pixel shader that has made no export with `done`");
      require(wave.exported_valid_mask, "ends a pixel shader that has made no export with `vm`");
      return;
    case isa::HardwareStage::kVertex:
      require(wave.exported_position, "ends a vertex shader that has not exported pos0");
      require(wave.exported_done, "ends a vertex shader with no `done` on its last position");
      return;
    case isa::HardwareStage::kCompute: return;
  }
}

}  // namespace wavediff::oracle::amdgpu
