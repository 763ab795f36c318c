// What the fixed-function hardware leaves in a wave before its first instruction.
#include <bit>

#include "oracle/r600/wave.h"

namespace wavediff::oracle::r600 {
namespace {

using isa::R600InputKind;

Row RowOf(const PerLane<float>& values) { return {std::bit_cast<PerLane<uint32_t>>(values)}; }

const shader::Primitive* PrimitiveOf(const Wave& wave, int quad) {
  const uint32_t index = wave.inputs.fragment_waves[wave.index].primitive[quad];
  return index < wave.inputs.primitives.size() ? &wave.inputs.primitives[index] : nullptr;
}

void LoadVarying(const Wave& wave, const isa::R600Input& input, int channel, Row& row) {
  const QuadPlanes planes = PlanesOf(wave, input.location);
  if (input.interpolation == shader::kBarycentricKinds) {
    return LoadFirstVertex(planes, channel, row);
  }
  const shader::Barycentrics& weights =
      wave.inputs.fragment_waves[wave.index].barycentrics[input.interpolation];
  Interpolate(planes, channel, RowOf(weights.i), RowOf(weights.j), row);
}

void LoadPixelInput(const Wave& wave, const isa::R600Input& input, int channel, Row& row) {
  const shader::FragmentWave& pixels = wave.inputs.fragment_waves[wave.index];
  switch (input.kind) {
    case R600InputKind::kVarying: LoadVarying(wave, input, channel, row); break;
    case R600InputKind::kBarycentrics: {
      const shader::Barycentrics& weights = pixels.barycentrics[input.interpolation];
      row = RowOf(channel == std::countr_zero(input.channel_mask) ? weights.i : weights.j);
      break;
    }
    case R600InputKind::kPosition: row = RowOf(pixels.position[channel]); break;
    case R600InputKind::kFrontFace:
      for (const int lane : channel == 0 ? wave.launched : LaneMask()) {
        const shader::Primitive* primitive = PrimitiveOf(wave, lane / shader::kQuadSize);
        const bool front = primitive == nullptr || primitive->front_facing;
        row[lane] = std::bit_cast<uint32_t>(front ? 1.0F : -1.0F);
      }
      break;
    case R600InputKind::kVertexIds:
    case R600InputKind::kAttribute: break;
  }
}

void LoadVertexInput(const Wave& wave, const isa::R600Input& input, int channel, Row& row) {
  const shader::VertexWave& vertices = wave.inputs.vertex_waves[wave.index];
  const auto attribute =
      WordsOf(wave.inputs.resources, {isa::DescriptorKind::kAttribute, 0, input.location});
  for (const int lane : wave.launched) {
    const uint32_t vertex = wave.inputs.base_vertex + vertices.vertex_id[lane];
    if (input.kind == R600InputKind::kAttribute && attribute) {
      row[lane] = WordOf(*attribute, uint64_t{vertex} * kChannels + channel);
    }
    if (input.kind != R600InputKind::kVertexIds) continue;
    if (channel == 0) row[lane] = vertex;
    if (channel == 3) row[lane] = wave.inputs.base_instance + vertices.instance_id[lane];
  }
}

}  // namespace

QuadPlanes PlanesOf(const Wave& wave, uint32_t parameter) {
  const uint8_t location = wave.program.program.inputs[parameter];
  static constexpr shader::AttributePlane kZeros;
  QuadPlanes planes;
  planes.fill(&kZeros);
  if (wave.program.program.stage != isa::HardwareStage::kPixel) return planes;
  for (int quad = 0; quad < shader::kMaxQuads; ++quad) {
    const shader::Primitive* primitive = PrimitiveOf(wave, quad);
    if (primitive != nullptr && location < primitive->attributes.size()) {
      planes[quad] = &primitive->attributes[location];
    }
  }
  return planes;
}

void Launch(Wave& wave, uint32_t index) {
  const bool pixels = wave.program.program.stage == isa::HardwareStage::kPixel;
  wave.index = index;
  wave.steps = 0;
  wave.garbage = base::Random(base::DeriveSeed(wave.options.garbage_seed, index));
  wave.valid =
      pixels ? wave.inputs.fragment_waves[index].live : wave.inputs.vertex_waves[index].live;
  // Helpers start active but not valid.
  wave.launched = wave.active = pixels ? wave.valid.WholeQuads() : wave.valid;
  wave.registers.resize(wave.program.setup.gprs * kChannels);
  for (Row& row : wave.registers) wave.Spoil(row);
  for (const isa::R600Input& input : wave.program.setup.inputs) {
    for (int channel = 0; channel < kChannels; ++channel) {
      if (((input.channel_mask >> channel) & 1) == 0) continue;
      Row& row = wave.Register(input.gpr, channel);
      (pixels ? LoadPixelInput : LoadVertexInput)(wave, input, channel, row);
    }
  }
}

}  // namespace wavediff::oracle::r600
