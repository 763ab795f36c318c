#include "oracle/texture/texture_unit.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace wavediff::oracle {
namespace {

using shader::Filter;
using shader::MipFilter;
using shader::Sampler;
using shader::Texture;
using shader::TextureLevel;
using shader::TextureShape;
using shader::Vec4Bits;
using shader::Wrap;

constexpr double kLodLimit = 128;
constexpr double kTexelLimit = 0x1p40;
constexpr int64_t kBorder = -1;
constexpr int32_t kHalf = kTextureOne / 2;

// To the nearest 1/256, saturating at `limit`. NaN gives 0.
int64_t ToFixed(double value, double limit) {
  if (std::isnan(value)) return 0;
  const double scaled = std::clamp(value, -limit, limit) * kTextureOne + 0.5;
  const auto truncated = static_cast<int64_t>(scaled);
  return truncated - (static_cast<double>(truncated) > scaled ? 1 : 0);
}

int64_t Modulo(int64_t value, int64_t period) {
  if ((period & (period - 1)) == 0) return value & (period - 1);
  const int64_t rest = value % period;
  return rest < 0 ? rest + period : rest;
}

int64_t WrapTexel(int64_t texel, int64_t size, Wrap wrap) {
  if (texel >= 0 && texel < size) return texel;
  switch (wrap) {
    case Wrap::kRepeat: return Modulo(texel, size);
    case Wrap::kMirror: {
      const int64_t phase = Modulo(texel, 2 * size);
      return phase < size ? phase : 2 * size - 1 - phase;
    }
    case Wrap::kClampToEdge: return texel < 0 ? 0 : size - 1;
    case Wrap::kClampToBorder: return kBorder;
    case Wrap::kMirrorClampToEdge: return std::min(texel < 0 ? -1 - texel : texel, size - 1);
  }
  return 0;
}

uint32_t SliceOf(const Texture& texture, uint32_t face) {
  if (Info(texture.shape).faces == 1) return std::min(face, texture.layers - 1);
  return std::min(face / 8, texture.layers - 1) * 6 + std::min(face % 8, 5U);
}

Vec4Bits Compared(const Sampler& sampler, float depth, const Vec4Bits& texel) {
  const auto stored = std::bit_cast<float>(texel[0]);
  const uint32_t relation = depth < stored ? 1 : depth == stored ? 2 : depth > stored ? 4 : 0;
  const bool passes = (static_cast<uint32_t>(sampler.compare) & relation) != 0;
  const auto bits = std::bit_cast<uint32_t>(passes ? 1.0F : 0.0F);
  return {bits, bits, bits, bits};
}

Vec4Bits WrappedTexel(const Texture& texture, const Sampler& sampler, uint32_t level,
                      const SamplePoint& point, TexelPosition at) {
  const TextureLevel& image = texture.levels[level];
  const bool cube = Info(texture.shape).faces > 1;
  const int64_t x = WrapTexel(at[0], image.width, cube ? Wrap::kClampToEdge : sampler.wrap[0]);
  const int64_t y = WrapTexel(at[1], image.height, cube ? Wrap::kClampToEdge : sampler.wrap[1]);
  const int64_t z = texture.shape == TextureShape::k3D
                        ? WrapTexel(at[2], image.depth, sampler.wrap_r)
                        : SliceOf(texture, point.face);
  const Vec4Bits& texel = x == kBorder || y == kBorder || z == kBorder
                              ? sampler.border
                              : image.texels[(z * image.height + y) * image.width + x];
  return point.depth ? Compared(sampler, *point.depth, texel) : texel;
}

// The texels of slice z around a position, in the order of a gather.
std::array<Vec4Bits, 4> Footprint(const Texture& texture, const Sampler& sampler, uint32_t level,
                                  const SamplePoint& point, TexelPosition position, int64_t z = 0) {
  const int64_t x = (position[0] - kHalf) >> kTextureFractionBits;
  const int64_t y = (position[1] - kHalf) >> kTextureFractionBits;
  return {WrappedTexel(texture, sampler, level, point, {x, y + 1, z}),
          WrappedTexel(texture, sampler, level, point, {x + 1, y + 1, z}),
          WrappedTexel(texture, sampler, level, point, {x + 1, y, z}),
          WrappedTexel(texture, sampler, level, point, {x, y, z})};
}

}  // namespace

uint32_t FaceOf(const Texture& texture, float coordinate) {
  const int64_t id = (ToFixed(coordinate, 0x1p20) + kHalf) >> kTextureFractionBits;
  return static_cast<uint32_t>(id >= 0 ? id : Info(texture.shape).faces > 1 ? id & 7 : 0);
}

Lod GradientLod(const Texture& texture, const Sampler& sampler, const Gradients& gradients,
                float bias) {
  if (texture.levels.empty()) return Lod{};
  const double width = texture.levels[0].width;
  const double height = texture.levels[0].height;
  const double depth = texture.levels[0].depth;
  const auto squared_length = [&](float ds, float dt, float dr) {
    return (ds * width) * (ds * width) + (dt * height) * (dt * height) +
           (dr * depth) * (dr * depth);
  };
  const double longer = std::max(squared_length(gradients.ds_dx, gradients.dt_dx, gradients.dr_dx),
                                 squared_length(gradients.ds_dy, gradients.dt_dy, gradients.dr_dy));
  // The floor keeps a denormal gradient, which a chip may flush, from differing from zero.
  const double base = 0.5 * std::log2(std::max(longer, 0x1p-128));
  return static_cast<Lod>(ToFixed(base, kLodLimit) + ToFixed(bias, kLodLimit) +
                          ToFixed(sampler.lod_bias, kLodLimit));
}

Lod ExplicitLod(const Sampler& sampler, float level) {
  return static_cast<Lod>(ToFixed(level, kLodLimit) + ToFixed(sampler.lod_bias, kLodLimit));
}

LevelChoice ChooseLevel(const Texture& texture, const Sampler& sampler, Lod lod) {
  const int64_t clamped =
      std::max(std::min(static_cast<int64_t>(lod), ToFixed(sampler.max_lod, kLodLimit)),
               ToFixed(sampler.min_lod, kLodLimit));
  const bool filtered = texture.scalar == shader::Scalar::kFloat;
  LevelChoice choice;
  if (filtered) choice.filter = clamped <= 0 ? sampler.magnify : sampler.minify;
  if (sampler.mip == MipFilter::kNone || sampler.unnormalized || texture.levels.empty()) {
    return choice;
  }
  const auto last = static_cast<int64_t>(texture.levels.size() - 1);
  const int64_t depth = std::clamp<int64_t>(clamped, 0, last * kTextureOne);
  if (sampler.mip == MipFilter::kLinear && filtered) {
    choice.level = static_cast<uint32_t>(depth >> kTextureFractionBits);
    choice.next_weight = static_cast<int32_t>(depth & (kTextureOne - 1));
  } else {
    // Halfway between two levels takes the larger image.
    choice.level = static_cast<uint32_t>((depth + kHalf - 1) >> kTextureFractionBits);
  }
  return choice;
}

TexelPosition Locate(const Texture& texture, const Sampler& sampler, const SamplePoint& point,
                     uint32_t level) {
  const TextureLevel& image = texture.levels[level];
  const double origin = Info(texture.shape).faces > 1 ? 1 : 0;
  const auto axis = [&](float coordinate, uint32_t size, int32_t offset) {
    const double texels = (coordinate - origin) * (sampler.unnormalized ? 1 : size);
    return ToFixed(texels, kTexelLimit) + int64_t{offset} * kTextureOne;
  };
  return {axis(point.s, image.width, point.offset[0]), axis(point.t, image.height, point.offset[1]),
          texture.shape == TextureShape::k3D ? axis(point.r, image.depth, point.offset[2]) : 0};
}

Vec4Bits FilterLevel(const Texture& texture, const Sampler& sampler, Filter filter, uint32_t level,
                     const SamplePoint& point, TexelPosition position) {
  if (filter == Filter::kNearest) {
    for (int64_t& each : position) each >>= kTextureFractionBits;
    return WrappedTexel(texture, sampler, level, point, position);
  }
  const auto fraction = [&](int axis) {
    return static_cast<double>((position[axis] - kHalf) & (kTextureOne - 1)) / kTextureOne;
  };
  const double right = fraction(0);
  const double down = fraction(1);
  const std::array<double, 4> weights = {(1 - right) * down, right * down, right * (1 - down),
                                         (1 - right) * (1 - down)};
  std::array<double, 4> sums = {};
  const auto add_slice = [&](int64_t z, double weight) {
    const auto texels = Footprint(texture, sampler, level, point, position, z);
    for (int channel = 0; channel < 4; ++channel) {
      for (int i = 0; i < 4; ++i)
        sums[channel] += weight * weights[i] * std::bit_cast<float>(texels[i][channel]);
    }
  };
  const bool has_depth = texture.shape == TextureShape::k3D;
  const int64_t z = (position[2] - kHalf) >> kTextureFractionBits;
  add_slice(z, has_depth ? 1 - fraction(2) : 1);
  if (has_depth) add_slice(z + 1, fraction(2));
  Vec4Bits result;
  for (int channel = 0; channel < 4; ++channel)
    result[channel] = std::bit_cast<uint32_t>(static_cast<float>(sums[channel]));
  return result;
}

float BlendLevels(float first, float next, int32_t next_weight) {
  const double weight = static_cast<double>(next_weight) / kTextureOne;
  return static_cast<float>(first * (1 - weight) + next * weight);
}

Vec4Bits Sample(const Texture& texture, const Sampler& sampler, const SamplePoint& point, Lod lod) {
  if (texture.levels.empty()) return {};
  const LevelChoice choice = ChooseLevel(texture, sampler, lod);
  const auto at_level = [&](uint32_t level) {
    return FilterLevel(texture, sampler, choice.filter, level, point,
                       Locate(texture, sampler, point, level));
  };
  Vec4Bits result = at_level(choice.level);
  if (choice.next_weight == 0) return result;
  const Vec4Bits next = at_level(choice.level + 1);
  for (int channel = 0; channel < 4; ++channel) {
    result[channel] = std::bit_cast<uint32_t>(BlendLevels(std::bit_cast<float>(result[channel]),
                                                          std::bit_cast<float>(next[channel]),
                                                          choice.next_weight));
  }
  return result;
}

Vec4Bits Gather(const Texture& texture, const Sampler& sampler, const SamplePoint& point,
                uint32_t channel, bool shifted) {
  if (texture.levels.empty()) return {};
  TexelPosition position = Locate(texture, sampler, point, 0);
  if (shifted) position = {position[0] + kHalf, position[1] + kHalf};
  const auto texels = Footprint(texture, sampler, 0, point, position);
  Vec4Bits result;
  for (int i = 0; i < 4; ++i) result[i] = texels[i][channel & 3];
  return result;
}

Vec4Bits Fetch(const Texture& texture, int32_t x, int32_t y, int32_t level, uint32_t slice) {
  if (static_cast<uint32_t>(level) >= texture.levels.size()) return {};
  const TextureLevel& image = texture.levels[level];
  if (static_cast<uint32_t>(x) >= image.width || static_cast<uint32_t>(y) >= image.height ||
      slice >= texture.Slices(level)) {
    return {};
  }
  return image.texels[(size_t{slice} * image.height + y) * image.width + x];
}

std::array<float, 2> QueryLod(const Texture& texture, const Sampler& sampler, Lod lod) {
  const LevelChoice choice = ChooseLevel(texture, sampler, lod);
  return {static_cast<float>(choice.level) + static_cast<float>(choice.next_weight) / kTextureOne,
          static_cast<float>(static_cast<int32_t>(lod)) / kTextureOne};
}

Vec4Bits QuerySize(const Texture& texture, int32_t level) {
  const auto count = static_cast<uint32_t>(texture.levels.size());
  if (static_cast<uint32_t>(level) >= count) return {0, 0, 0, count};
  return {texture.levels[level].width, texture.levels[level].height,
          texture.Slices(level) / Info(texture.shape).samples, count};
}

}  // namespace wavediff::oracle
