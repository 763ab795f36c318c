#include "oracle/amdgpu/probes.h"

#include <algorithm>

namespace wavediff::oracle::amdgpu {
namespace {

constexpr size_t kMaxEvents = 8192;  // Of each kind, in each wave.

template <typename Event>
Event* AddEvent(ActualWave& actual, std::vector<Event>& events, const isa::Probe& probe,
                LaneMask exec) {
  if (events.size() >= kMaxEvents) {
    actual.events_complete = false;
    return nullptr;
  }
  return &events.emplace_back(Event{.site = probe.site, .address = probe.address, .exec = exec});
}

void RecordSample(ActualWave& actual, const Wave& wave, const Step& step, const isa::Probe& probe) {
  for (const isa::Axis axis : {isa::Axis::kX, isa::Axis::kY}) {
    for (uint8_t component = 0; component < 2; ++component) {
      ActualDerivative* event = AddEvent(actual, actual.derivatives, probe, wave.exec());
      if (event == nullptr) return;
      event->axis = axis;
      event->component = component;
      const Row& coordinate = wave.vgprs[CoordinateVgpr(step, component)];
      for (int corner = 0; corner < wave.size; corner += shader::kQuadSize) {
        const int neighbour = corner + (axis == isa::Axis::kX ? 1 : 2);
        const float difference = AsFloat(coordinate[neighbour]) - AsFloat(coordinate[corner]);
        std::fill_n(&event->values[corner], shader::kQuadSize, AsBits(difference));
      }
    }
  }
}

}  // namespace

void RecordProbesBefore(Context& context, const Wave& wave, const Step& step) {
  ActualWave& actual = context.observation.waves[wave.index];
  for (const isa::Probe& probe : step.probes) {
    if (probe.kind == isa::ProbeKind::kSideEffect) {
      AddEvent(actual, actual.side_effects, probe, wave.exec());
    } else if (probe.kind == isa::ProbeKind::kSample && HasImplicitDerivatives(step)) {
      RecordSample(actual, wave, step, probe);
    }
  }
}

void RecordProbesAfter(Context& context, const Wave& wave, const Step& step) {
  ActualWave& actual = context.observation.waves[wave.index];
  for (const isa::Probe& probe : step.probes) {
    const Registers dst = step.writes[probe.channel == 0 ? kDstSlot : kCarrySlot];
    if (probe.kind != isa::ProbeKind::kDerivative || !dst.is_vector) continue;
    ActualDerivative* event = AddEvent(actual, actual.derivatives, probe, wave.exec());
    if (event == nullptr) return;
    event->axis = probe.axis;
    event->component = probe.component;
    event->values = wave.vgprs[dst.first];
  }
}

}  // namespace wavediff::oracle::amdgpu
