#include "conform/raster/fragments.h"

#include <algorithm>
#include <bit>

namespace wavediff::conform::raster {
namespace {

using shader::FragmentWave;
using shader::Interpolation;
using shader::kQuadSize;

uint32_t PixelX(const Quad& quad, int lane) { return quad.x + (lane & 1); }
uint32_t PixelY(const Quad& quad, int lane) { return quad.y + (lane >> 1 & 1); }

shader::Barycentrics& Of(FragmentWave& wave, Interpolation kind) {
  return wave.barycentrics[static_cast<int>(kind)];
}

// With one sample a pixel, the sample and the centroid are both at the centre.
void CopyCenters(FragmentWave& wave) {
  using enum Interpolation;
  Of(wave, kPerspectiveSample) = Of(wave, kPerspectiveCentroid) = Of(wave, kPerspectiveCenter);
  Of(wave, kLinearSample) = Of(wave, kLinearCentroid) = Of(wave, kLinearCenter);
}

const ShadedOutput* Find(const ShadedWave& wave, oracle::OutputId id) {
  const auto found = std::ranges::find(wave.outputs, id, &ShadedOutput::id);
  return found == wave.outputs.end() ? nullptr : &*found;
}

}  // namespace

FragmentPipe::FragmentPipe(const State& state, const FragmentModes& modes, ShaderStage& stage,
                           const Framebuffer& framebuffer)
    : state_(state),
      modes_(modes),
      stage_(stage),
      inputs_(stage.inputs()),
      framebuffer_(framebuffer),
      has_tests_(framebuffer.depth_stencil &&
                 (state.depth_stencil.depth_test || state.depth_stencil.stencil_test ||
                  state.depth_stencil.bounds_test)) {
  inputs_.fragment_waves.clear();
  inputs_.primitives.clear();
}

void FragmentPipe::Draw(const Shape& shape, const shader::Primitive& primitive) {
  covered_.clear();
  Cover(shape, framebuffer_.width, framebuffer_.height, covered_);
  bool listed = false;
  for (const Quad& quad : covered_) {
    PendingQuad pending = {quad, shape.front_facing};
    if (modes_.early_tests) TestEarly(shape, pending);
    if (pending.quad.covered == 0) continue;
    if (pending_.size() == kBatchWaves * QuadsPerWave()) Flush();
    if (!listed || inputs_.primitives.empty()) {
      inputs_.primitives.push_back(primitive);
      inputs_.primitives.back().front_facing = shape.front_facing;
      listed = true;
    }
    const int slot = static_cast<int>(pending_.size() % QuadsPerWave());
    if (slot == 0) inputs_.fragment_waves.emplace_back();
    FragmentWave& wave = inputs_.fragment_waves.back();
    wave.live |= LaneMask(uint64_t{pending.quad.covered} << (slot * kQuadSize));
    std::fill(wave.primitive.begin() + slot, wave.primitive.end(), inputs_.primitives.size() - 1);
    Interpolate(shape, quad, slot * kQuadSize, wave);
    pending_.push_back(pending);
  }
}

void FragmentPipe::Flush() {
  if (pending_.empty()) return;
  for (FragmentWave& wave : inputs_.fragment_waves) CopyCenters(wave);
  const std::vector<ShadedWave> shaded = stage_.Run();
  for (size_t i = 0; i < shaded.size(); ++i) {
    Merge(inputs_.fragment_waves[i], shaded[i], &pending_[i * QuadsPerWave()]);
  }
  pending_.clear();
  inputs_.fragment_waves.clear();
  inputs_.primitives.clear();
}

float FragmentPipe::ClampDepth(float depth) const {
  const auto [low, high] =
      std::minmax(state_.raster.viewport.min_depth, state_.raster.viewport.max_depth);
  return state_.raster.depth_clamp ? std::clamp(depth, low, high) : std::clamp(depth, 0.0F, 1.0F);
}

bool FragmentPipe::Passes(const PendingQuad& pending, int lane, float depth) const {
  if (!has_tests_) return true;
  const Surface& surface = *framebuffer_.depth_stencil;
  return TestDepthStencil(state_.depth_stencil, surface.format,
                          surface.At(PixelX(pending.quad, lane), PixelY(pending.quad, lane)),
                          ClampDepth(depth), pending.front_facing);
}

// A pixel that fails stays in its quad as a helper.
void FragmentPipe::TestEarly(const Shape& shape, PendingQuad& pending) const {
  for (const int lane : LaneMask(pending.quad.covered)) {
    const double depth =
        shape.depth.At(PixelX(pending.quad, lane) + 0.5, PixelY(pending.quad, lane) + 0.5);
    if (!Passes(pending, lane, static_cast<float>(depth))) pending.quad.covered &= ~(1U << lane);
  }
}

void FragmentPipe::Interpolate(const Shape& shape, const Quad& quad, int first_lane,
                               FragmentWave& wave) const {
  shader::Barycentrics& perspective = Of(wave, Interpolation::kPerspectiveCenter);
  shader::Barycentrics& linear = Of(wave, Interpolation::kLinearCenter);
  const double shift = modes_.integer_centers ? 0.5 : 0;
  for (int lane = first_lane; lane < first_lane + kQuadSize; ++lane) {
    const double x = PixelX(quad, lane) + 0.5;
    const double y = PixelY(quad, lane) + 0.5;
    const double second = shape.weights[1].At(x, y);
    const double third = shape.weights[2].At(x, y);
    const double w = 1 / (shape.weights[0].At(x, y) + second + third);
    perspective.i[lane] = static_cast<float>(second * w);
    perspective.j[lane] = static_cast<float>(third * w);
    linear.i[lane] = static_cast<float>(second * shape.w[1]);
    linear.j[lane] = static_cast<float>(third * shape.w[2]);
    wave.position[0][lane] = static_cast<float>(x - shift);
    wave.position[1][lane] =
        static_cast<float>((modes_.flip_y ? framebuffer_.height - y : y) - shift);
    wave.position[2][lane] = static_cast<float>(shape.depth.At(x, y));
    wave.position[3][lane] = static_cast<float>(w);
  }
}

void FragmentPipe::Merge(const FragmentWave& wave, const ShadedWave& shaded,
                         const PendingQuad* quads) {
  LaneMask lanes = shaded.survivors & wave.live;
  if (has_tests_ && !modes_.early_tests) {
    const ShadedOutput* output = Find(shaded, {.kind = oracle::OutputKind::kDepth});
    for (const int lane : lanes) {
      const float depth = output != nullptr && output->written.Has(lane)
                              ? std::bit_cast<float>(output->values[lane])
                              : wave.position[2][lane];
      if (!Passes(quads[lane / kQuadSize], lane, depth)) lanes &= ~LaneMask::Lane(lane);
    }
  }
  for (const ColorTarget& target : framebuffer_.colors) {
    std::array<const ShadedOutput*, 4> outputs;
    for (uint8_t i = 0; i < 4; ++i) {
      outputs[i] =
          Find(shaded, {.location = static_cast<uint8_t>(target.location), .component = i});
    }
    const Vec4Bits unwritten = DefaultTexel(target.surface.format.scalar());
    for (const int lane : lanes) {
      Vec4Bits color = unwritten;
      uint32_t written = 0;
      for (int i = 0; i < 4; ++i) {
        if (outputs[i] == nullptr || !outputs[i]->written.Has(lane)) continue;
        color[i] = outputs[i]->values[lane];
        written |= 1U << i;
      }
      const Quad& quad = quads[lane / kQuadSize].quad;
      WriteColor(state_.blend, target.surface.format,
                 target.surface.At(PixelX(quad, lane), PixelY(quad, lane)), color, written);
    }
  }
}

}  // namespace wavediff::conform::raster
