// Exports: registers to the outputs of the stage.
#include <bit>
#include <optional>

#include "oracle/r600/watcher.h"

namespace wavediff::oracle::r600 {
namespace {

// Empty for what no shader of ours writes: stencil, sample mask, clip distances and the like.
std::optional<OutputId> OutputOf(const isa::Locations& locations, hw::ExportType type,
                                 uint32_t base, uint8_t channel) {
  if (type == hw::ExportType::kPosition) {
    if (base == hw::kPositionBase) return OutputId{OutputKind::kPosition, 0, channel};
    if (base == hw::kPointSizeBase && channel == 0) return OutputId{OutputKind::kPointSize};
    return std::nullopt;
  }
  if (base != hw::kDepthBase) return OutputId{OutputKind::kLocation, locations[base], channel};
  if (channel == 0) return OutputId{OutputKind::kDepth};
  return std::nullopt;
}

void ExportChannel(Wave& wave, ByteOffset address, uint32_t gpr, uint8_t select, OutputId id) {
  if (wave.watcher != nullptr) wave.watcher->OnExport(wave, address, gpr, select, id);
  const LaneMask lanes = wave.active & wave.valid;
  ActualOutput& output = wave.result->Output(id);
  Row values{output.values};
  Row constant;
  if (select >= kChannels) {
    Broadcast(select == hw::kSelectOne ? std::bit_cast<uint32_t>(1.0F) : 0, constant);
  }
  CopyLanes(select < kChannels ? wave.Register(gpr, select) : constant, lanes, values);
  output.values = values.lanes;
  output.written |= lanes;
  output.address = address;
}

}  // namespace

void RunExport(Wave& wave, uint32_t step) {
  const hw::ExportFields& fields = wave.program.code[step].cf.exported;
  const ByteOffset address = hw::OffsetOfUnit(step);
  for (uint32_t i = 0; i < fields.burst; ++i) {
    for (uint8_t channel = 0; channel < kChannels; ++channel) {
      const uint8_t select = fields.select[channel];
      const std::optional<OutputId> id =
          OutputOf(wave.program.program.outputs, fields.type, fields.base + i, channel);
      if (id && select != hw::kSelectMasked) {
        ExportChannel(wave, address, fields.gpr + i, select, *id);
      }
    }
  }
  wave.result->survivors = wave.valid;
  wave.result->last_export = address;
}

}  // namespace wavediff::oracle::r600
