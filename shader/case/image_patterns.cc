// The patterns for textures, images and samplers.
#include <algorithm>
#include <bit>
#include <utility>

#include "shader/case/patterns.h"

namespace wavediff::shader {
namespace {

constexpr uint32_t kTextureSize = 16;
constexpr uint32_t kCubeSize = 8;   // And that of a 3D texture.
constexpr uint32_t kRowSize = 256;  // Of an image in a buffer that has one axis.
constexpr uint32_t kLayers = 3;

Vec4Bits NextTexel(Scalar scalar, base::Random& random) {
  Vec4Bits texel;
  uint64_t bits = random.Next();
  for (uint32_t& channel : texel) {
    const uint32_t sixteenths = ((bits & 0xffff) * 17) >> 16;
    channel = scalar == Scalar::kFloat
                  ? std::bit_cast<uint32_t>(static_cast<float>(sixteenths) / 16)
                  : sixteenths;
    bits >>= 16;
  }
  return texel;
}

Texture MakeTexture(const Type& type, Binding binding, InputSet set) {
  base::Random random(StreamSeed(set, Stream::kTexture, binding));
  const ShapeInfo shape = Info(type.shape);
  Texture texture{.binding = binding,
                  .shape = type.shape,
                  .scalar = type.scalar,
                  .layers = shape.is_array ? kLayers : 1};
  const bool has_levels = type.image_kind == ResourceKind::kTexture && shape.samples == 1;
  uint32_t size = shape.faces > 1 || shape.axes == 3 ? kCubeSize : kTextureSize;
  if (shape.axes == 1 && !has_levels) size = kRowSize;
  for (; size > 0; size = has_levels ? size / 2 : 0) {
    TextureLevel& level = texture.levels.emplace_back(TextureLevel{
        .width = size, .height = shape.axes > 1 ? size : 1, .depth = shape.axes > 2 ? size : 1});
    level.texels.resize(size_t{size} * level.height * texture.Slices(texture.levels.size() - 1));
    for (Vec4Bits& texel : level.texels) texel = NextTexel(type.scalar, random);
  }
  return texture;
}

void MoveToBuffer(Texture& texture, uint32_t channels, Resources& resources) {
  texture.buffer = resources.buffers.size();
  texture.channels = channels;
  std::vector<uint32_t>& words = resources.buffers.emplace_back();
  for (const Vec4Bits& texel : std::exchange(texture.levels[0].texels, {}))
    words.insert(words.end(), texel.begin(), texel.begin() + channels);
  resources.buffer_bindings.push_back({.binding = texture.binding,
                                       .buffer = *texture.buffer,
                                       .word_count = static_cast<uint32_t>(words.size())});
}

Sampler MakeSampler(Binding binding, bool may_filter, InputSet set) {
  base::Random random(StreamSeed(set, Stream::kSampler, binding));
  Sampler sampler{.binding = binding};
  if (random.Percent(may_filter ? 25 : 0)) {
    sampler.magnify = sampler.minify = Filter::kLinear;
    if (random.Percent(30)) sampler.mip = MipFilter::kLinear;
  }
  for (Wrap& wrap : sampler.wrap) {
    if (random.Percent(25)) wrap = random.Percent(60) ? Wrap::kMirror : Wrap::kClampToEdge;
  }
  using enum DepthCompare;
  sampler.wrap_r = sampler.wrap[random.Below(2)];
  sampler.compare = std::array{kLessEqual, kLess, kGreaterEqual, kGreater}[random.Below(4)];
  return sampler;
}

}  // namespace

void AddTexturesAndSamplers(const Module& module, const Resource& resource, InputSet set,
                            Resources& resources) {
  const Type& type = module.type(resource.type);
  const bool is_combined = resource.kind == ResourceKind::kCombinedSampler;
  // Integers cannot be filtered, and a sampler on its own may meet an integer texture.
  const bool may_filter =
      is_combined && type.scalar == Scalar::kFloat && !resource.name.starts_with("point");
  const bool in_buffer = LiesInBuffer(resource.kind);
  for (uint32_t element = 0; element < resource.count; ++element) {
    const Binding binding{resource.set, resource.binding, element};
    if (in_buffer &&
        std::ranges::count(resources.buffer_bindings, binding, &BufferBinding::binding) != 0)
      continue;
    if (resource.kind != ResourceKind::kSampler)
      resources.textures.push_back(MakeTexture(type, binding, set));
    if (in_buffer) MoveToBuffer(resources.textures.back(), type.channels, resources);
    if (is_combined || resource.kind == ResourceKind::kSampler)
      resources.samplers.push_back(MakeSampler(binding, may_filter, set));
  }
}

}  // namespace wavediff::shader
