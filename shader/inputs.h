// Everything that one run of a shader is given, as concrete values.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "shader/interface.h"
#include "shader/lanes.h"

namespace wavediff::shader {

// Four 32-bit channels: float bits or integers.
using Vec4Bits = std::array<uint32_t, 4>;

// A range of one of Resources::buffers. Several bindings may share a buffer.
struct BufferBinding {
  Binding binding;
  uint32_t buffer = 0;
  uint32_t first_word = 0;
  uint32_t word_count = 0;
};

// Texels are already converted from their format. The slices of a level are those along z; or else
// its layers, each with all its faces (+X -X +Y -Y +Z -Z) or samples.
struct TextureLevel {
  uint32_t width = 1;
  uint32_t height = 1;
  std::vector<Vec4Bits> texels;  // At (slice * height + y) * width + x.
  uint32_t depth = 1;            // Of a 3D texture.
};

struct Texture {
  Binding binding;
  TextureShape shape = TextureShape::k2D;
  Scalar scalar = Scalar::kFloat;
  std::vector<TextureLevel> levels;  // Level n measures max(1, size >> n).
  uint32_t layers = 1;
  // If set, its one level lies in this one of Resources::buffers, `channels` words to a texel.
  std::optional<uint32_t> buffer = {};
  uint32_t channels = 4;

  uint32_t Slices(uint32_t level) const {
    return levels[level].depth * layers * Info(shape).faces * Info(shape).samples;
  }
};

enum class Filter : uint8_t { kNearest, kLinear };
enum class MipFilter : uint8_t { kNone, kNearest, kLinear };
enum class Wrap : uint8_t { kRepeat, kMirror, kClampToEdge, kClampToBorder, kMirrorClampToEdge };

// A bit each for a reference that is less than the texel, equal to it, and greater.
enum class DepthCompare : uint8_t { kLess = 1, kLessEqual = 3, kGreater = 4, kGreaterEqual = 6 };

struct Sampler {
  Binding binding;  // A combined sampler has a Texture and a Sampler with the same binding.
  Filter magnify = Filter::kNearest;
  Filter minify = Filter::kNearest;
  MipFilter mip = MipFilter::kNearest;
  std::array<Wrap, 2> wrap = {Wrap::kRepeat, Wrap::kRepeat};
  // The three levels of detail are multiples of 1/256, below 16 in size.
  float lod_bias = 0;
  float min_lod = 0;
  float max_lod = 15;
  Vec4Bits border = {};
  bool unnormalized = false;
  Wrap wrap_r = Wrap::kRepeat;
  DepthCompare compare = DepthCompare::kLessEqual;
};

// One vertex attribute after format conversion, indexed by gl_VertexIndex.
struct VertexAttribute {
  uint32_t location = 0;
  std::vector<Vec4Bits> values;
};

// A descriptor that the shader declares and that is missing here is unbound.
struct Resources {
  std::vector<std::vector<uint32_t>> buffers;
  std::vector<BufferBinding> buffer_bindings;
  std::vector<uint32_t> push_constants;
  std::vector<Texture> textures;
  std::vector<Sampler> samplers;
  std::vector<VertexAttribute> attributes;
  // Pixel (x, y) passes if bit x % 32 of row y % 32 is set.
  std::array<uint32_t, 32> stipple = {};
};

// One location of one primitive. The value at a pixel is p0 + i * p10 + j * p20; a flat input is
// p0.
struct AttributePlane {
  Vec4Bits p0 = {};
  Vec4Bits p10 = {};
  Vec4Bits p20 = {};
};

struct Primitive {
  std::vector<AttributePlane> attributes;  // By location; covers every input of the shader.
  bool front_facing = true;
};

struct Barycentrics {
  PerLane<float> i = {};
  PerLane<float> j = {};
};

// Helper lanes have positions and barycentrics too. A quad with no live lane is not launched.
struct FragmentWave {
  LaneMask live;
  // In Inputs::primitives. Quads of one primitive are next to each other.
  std::array<uint32_t, kMaxQuads> primitive = {};
  std::array<Barycentrics, kBarycentricKinds> barycentrics = {};  // By Interpolation.
  // x and y are pixel centres (n + 0.5). w is the clip w, so gl_FragCoord.w is its reciprocal.
  std::array<PerLane<float>, 4> position = {};
  // Every pixel is wholly inside its primitive, so the centroid barycentrics equal the centre ones.
  bool fully_covered = false;
};

// gl_VertexIndex is Inputs::base_vertex + vertex_id, and gl_InstanceIndex likewise.
struct VertexWave {
  LaneMask live;  // The first n lanes.
  PerLane<uint32_t> vertex_id = {};
  PerLane<uint32_t> instance_id = {};
};

// Only the members for the shader's stage are used. Waves and workgroups may run in any order.
struct Inputs {
  int wave_size = kMaxWaveSize;  // A power of two, from 4. No lane from this one up is live.
  Resources resources;
  PipelineState state;
  MemoryOrder memory_order;  // As in the shader's interface.

  std::vector<Primitive> primitives;
  std::vector<FragmentWave> fragment_waves;

  std::vector<VertexWave> vertex_waves;
  uint32_t base_vertex = 0;
  uint32_t base_instance = 0;

  // Compute waves are numbered by workgroup (x fastest), then by local invocation index.
  std::array<uint32_t, 3> workgroups = {1, 1, 1};
};

}  // namespace wavediff::shader
