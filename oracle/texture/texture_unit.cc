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

const Vec4Bits& WrappedTexel(const Texture& texture, const Sampler& sampler, uint32_t level,
                             uint32_t face, int64_t x, int64_t y) {
  const TextureLevel& image = texture.levels[level];
  const bool cube = texture.shape == TextureShape::kCube;
  x = WrapTexel(x, image.width, cube ? Wrap::kClampToEdge : sampler.wrap[0]);
  y = WrapTexel(y, image.height, cube ? Wrap::kClampToEdge : sampler.wrap[1]);
  if (x == kBorder || y == kBorder) return sampler.border;
  const int64_t layer = cube ? std::min(face, 5U) : 0;
  return image.texels[(layer * image.height + y) * image.width + x];
}

// The texels around a position, in the order of a gather.
std::array<const Vec4Bits*, 4> Footprint(const Texture& texture, const Sampler& sampler,
                                         uint32_t level, uint32_t face, TexelPosition position) {
  const int64_t x = (position[0] - kHalf) >> kTextureFractionBits;
  const int64_t y = (position[1] - kHalf) >> kTextureFractionBits;
  return {&WrappedTexel(texture, sampler, level, face, x, y + 1),
          &WrappedTexel(texture, sampler, level, face, x + 1, y + 1),
          &WrappedTexel(texture, sampler, level, face, x + 1, y),
          &WrappedTexel(texture, sampler, level, face, x, y)};
}

}  // namespace

uint32_t CubeFace(float coordinate) {
  const int64_t id = (ToFixed(coordinate, kTexelLimit) + kHalf) >> kTextureFractionBits;
  return static_cast<uint32_t>(std::min<int64_t>(id & 7, 5));
}

Lod GradientLod(const Texture& texture, const Sampler& sampler, const Gradients& gradients,
                float bias) {
  if (texture.levels.empty()) return Lod{};
  const double width = texture.levels[0].width;
  const double height = texture.levels[0].height;
  const auto squared_length = [&](float ds, float dt) {
    return (ds * width) * (ds * width) + (dt * height) * (dt * height);
  };
  const double longer = std::max(squared_length(gradients.ds_dx, gradients.dt_dx),
                                 squared_length(gradients.ds_dy, gradients.dt_dy));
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
  const double origin = texture.shape == TextureShape::kCube ? 1 : 0;
  const auto axis = [&](float coordinate, uint32_t size, int32_t offset) {
    const double texels = (coordinate - origin) * (sampler.unnormalized ? 1 : size);
    return ToFixed(texels, kTexelLimit) + int64_t{offset} * kTextureOne;
  };
  return {axis(point.s, image.width, point.offset[0]),
          axis(point.t, image.height, point.offset[1])};
}

Vec4Bits FilterLevel(const Texture& texture, const Sampler& sampler, Filter filter, uint32_t level,
                     uint32_t face, TexelPosition position) {
  if (filter == Filter::kNearest) {
    return WrappedTexel(texture, sampler, level, face, position[0] >> kTextureFractionBits,
                        position[1] >> kTextureFractionBits);
  }
  const auto texels = Footprint(texture, sampler, level, face, position);
  const double right = static_cast<double>((position[0] - kHalf) & (kTextureOne - 1)) / kTextureOne;
  const double down = static_cast<double>((position[1] - kHalf) & (kTextureOne - 1)) / kTextureOne;
  const std::array<double, 4> weights = {(1 - right) * down, right * down, right * (1 - down),
                                         (1 - right) * (1 - down)};
  Vec4Bits result;
  for (int channel = 0; channel < 4; ++channel) {
    double sum = 0;
    for (int i = 0; i < 4; ++i) sum += weights[i] * std::bit_cast<float>((*texels[i])[channel]);
    result[channel] = std::bit_cast<uint32_t>(static_cast<float>(sum));
  }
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
    return FilterLevel(texture, sampler, choice.filter, level, point.face,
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
  const auto texels = Footprint(texture, sampler, 0, point.face, position);
  Vec4Bits result;
  for (int i = 0; i < 4; ++i) result[i] = (*texels[i])[channel & 3];
  return result;
}

Vec4Bits Fetch(const Texture& texture, int32_t x, int32_t y, int32_t level, uint32_t face) {
  if (static_cast<uint32_t>(level) >= texture.levels.size()) return {};
  const TextureLevel& image = texture.levels[level];
  if (static_cast<uint32_t>(x) >= image.width || static_cast<uint32_t>(y) >= image.height ||
      face >= (texture.shape == TextureShape::kCube ? 6U : 1U)) {
    return {};
  }
  return image.texels[(size_t{face} * image.height + y) * image.width + x];
}

std::array<float, 2> QueryLod(const Texture& texture, const Sampler& sampler, Lod lod) {
  const LevelChoice choice = ChooseLevel(texture, sampler, lod);
  return {static_cast<float>(choice.level) + static_cast<float>(choice.next_weight) / kTextureOne,
          static_cast<float>(static_cast<int32_t>(lod)) / kTextureOne};
}

Vec4Bits QuerySize(const Texture& texture, int32_t level) {
  const auto count = static_cast<uint32_t>(texture.levels.size());
  if (static_cast<uint32_t>(level) >= count) return {0, 0, 0, count};
  return {texture.levels[level].width, texture.levels[level].height, 1, count};
}

}  // namespace wavediff::oracle
