// The texture unit, shared by the reference and the machines so that equal operands give equal
// texels. Every function accepts any operands, NaN and infinity included.
//
// A sample takes two steps: a level of detail from GradientLod or ExplicitLod, then Sample. With
// implicit derivatives there is one set of Gradients for a quad, from QuadGradients; the bias is
// each lane's own.
//
// For a cube a machine passes what the hardware is given, unchanged: s and t in [1, 2], and the
// face through FaceOf. Implicit gradients are the differences of those s and t across the quad,
// whichever faces its lanes are on. Explicit ones are in the same units: a face is 1 wide.
// Filtering clamps to the edge of the face, whatever the sampler's wrap modes.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "shader/inputs.h"

namespace wavediff::oracle {

// Coordinates in texels, and levels of detail, are rounded to the nearest 1/256.
inline constexpr int kTextureFractionBits = 8;
inline constexpr int32_t kTextureOne = 1 << kTextureFractionBits;

// A level of detail in 1/256, after both biases and before the sampler's clamp.
enum class Lod : int32_t {};

struct Gradients {
  float ds_dx = 0;
  float dt_dx = 0;
  float ds_dy = 0;
  float dt_dy = 0;
  float dr_dx = 0;
  float dr_dy = 0;
};

struct SamplePoint {
  float s = 0;
  float t = 0;
  uint32_t face =
      0;  // The layer of an array; for a cube, the face plus 8 times that. It is clamped.
  std::array<int32_t, 3> offset = {};  // In whole texels.
  float r = 0;
  std::optional<float> depth = {};  // If set, each texel is first compared with it, to 1 or 0.
};

// From the coordinates of a quad's top left, top right and bottom left lanes: s[0] to s[2].
inline Gradients QuadGradients(const float* s, const float* t) {
  return {s[1] - s[0], t[1] - t[0], s[2] - s[0], t[2] - t[0]};
}

// The SamplePoint::face that the coordinate of a layer or a face names.
uint32_t FaceOf(const shader::Texture& texture, float coordinate);

// log2 of the longer gradient's length in texels, plus the biases. It never falls as the size of a
// gradient's component, or the bias, grows.
Lod GradientLod(const shader::Texture& texture, const shader::Sampler& sampler,
                const Gradients& gradients, float bias = 0);
// The level plus the sampler's bias.
Lod ExplicitLod(const shader::Sampler& sampler, float level);

// An integer texture is never filtered.
shader::Vec4Bits Sample(const shader::Texture& texture, const shader::Sampler& sampler,
                        const SamplePoint& point, Lod lod);

// One channel of the four texels of level 0 that linear filtering would use, in GLSL's order.
// If `shifted`, the four start at the nearest texel instead: half a texel further along each axis.
shader::Vec4Bits Gather(const shader::Texture& texture, const shader::Sampler& sampler,
                        const SamplePoint& point, uint32_t channel, bool shifted = false);

// One texel, or zeros if the level or a coordinate is out of range.
shader::Vec4Bits Fetch(const shader::Texture& texture, int32_t x, int32_t y, int32_t level,
                       uint32_t slice = 0);

// As textureQueryLod: the level that Sample would use, then the level of detail itself.
std::array<float, 2> QueryLod(const shader::Texture& texture, const shader::Sampler& sampler,
                              Lod lod);

// As the hardware's resinfo: width, height, the depth or the faces of all layers, and the number of
// levels. The first three are 0 for a level that does not exist.
shader::Vec4Bits QuerySize(const shader::Texture& texture, int32_t level);

// The steps of Sample, for the reference to bound it over intervals.

struct LevelChoice {
  shader::Filter filter = shader::Filter::kNearest;
  uint32_t level = 0;
  int32_t next_weight = 0;  // Of level + 1, in 1/256.
  bool operator==(const LevelChoice&) const = default;
};
LevelChoice ChooseLevel(const shader::Texture& texture, const shader::Sampler& sampler, Lod lod);

// A place in one level, in 1/256 of a texel and before wrapping.
using TexelPosition = std::array<int64_t, 3>;
// Each coordinate of the result never falls as the point's grows.
TexelPosition Locate(const shader::Texture& texture, const shader::Sampler& sampler,
                     const SamplePoint& point, uint32_t level);

shader::Vec4Bits FilterLevel(const shader::Texture& texture, const shader::Sampler& sampler,
                             shader::Filter filter, uint32_t level, const SamplePoint& point,
                             TexelPosition position);

// The mix of one channel of two levels. It never falls as either value grows.
float BlendLevels(float first, float next, int32_t next_weight);

}  // namespace wavediff::oracle
