// Packs quads into waves, runs the fragment shader a batch at a time and merges what it gives.
#pragma once

#include <cstdint>
#include <vector>

#include "conform/raster/coverage.h"
#include "conform/raster/merger.h"
#include "conform/raster/setup.h"
#include "conform/raster/stage.h"

namespace wavediff::conform::raster {

// What a fragment shader asks of the fixed functions.
struct FragmentModes {
  bool early_tests = false;
  // OpenGL's layouts of gl_FragCoord: y counted from the last row, and centres on whole numbers.
  bool flip_y = false;
  bool integer_centers = false;
};

class FragmentPipe {
 public:
  // All of these outlive it.
  FragmentPipe(const State& state, const FragmentModes& modes, ShaderStage& stage,
               const Framebuffer& framebuffer);

  void Draw(const Shape& shape, const shader::Primitive& primitive);
  // Shades and merges what is still waiting.
  void Flush();

 private:
  struct PendingQuad {
    Quad quad;
    bool front_facing;
  };

  int QuadsPerWave() const { return inputs_.wave_size / shader::kQuadSize; }
  float ClampDepth(float depth) const;
  bool Passes(const PendingQuad& pending, int lane, float depth) const;
  void TestEarly(const Shape& shape, PendingQuad& pending) const;
  void Interpolate(const Shape& shape, const Quad& quad, int first_lane,
                   shader::FragmentWave& wave) const;
  void Merge(const shader::FragmentWave& wave, const ShadedWave& shaded, const PendingQuad* quads);

  const State& state_;
  const FragmentModes& modes_;
  ShaderStage& stage_;
  shader::Inputs& inputs_;
  const Framebuffer& framebuffer_;
  bool has_tests_;
  std::vector<Quad> covered_;
  std::vector<PendingQuad> pending_;  // In the order of the waves and their lanes.
};

}  // namespace wavediff::conform::raster
