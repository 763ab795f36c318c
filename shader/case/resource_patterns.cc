// The patterns for buffers, textures and samplers.
#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "base/errors.h"
#include "shader/case/make_inputs.h"
#include "shader/case/patterns.h"
#include "shader/limits.h"
#include "shader/module_limits.h"
#include "shader/reflection.h"

namespace wavediff::shader {
namespace {

constexpr uint32_t kRuntimeArrayElements = 256;
constexpr uint32_t kTextureSize = 16;
constexpr uint32_t kCubeSize = 8;

constexpr std::array<uint32_t, 8> kEdgeIntegers = {0xffffffff, 0x80000000, 0x7fffffff, 0x00ffffff,
                                                   0x0000ffff, 0x00010000, 0x000000ff, 0x00000020};

// Finds the scalar type of each word of a block. Padding counts as float.
class BlockLayout {
 public:
  BlockLayout(const Module& module, const Resource& resource)
      : module_(module), resource_(resource) {
    Walk(module.type(resource.type), 0, {});
    scalars_.resize((scalars_.size() + 3) / 4 * 4, Scalar::kFloat);
  }
  const std::vector<Scalar>& scalars() const { return scalars_; }

  [[noreturn]] void ThrowTooLarge() const {
    throw base::BadInput(FirstLineThatUses(module_.words(), resource_.variable),
                         fmt::format("with '{}', the buffers are larger than the limit of {} words",
                                     resource_.name, kMaxBlockWords));
  }

 private:
  void Walk(const Type& type, uint64_t offset, const Decorations& member) {
    switch (type.kind) {
      case TypeKind::kStruct:
        for (const Member& inner : type.members) {
          Walk(module_.type(inner.type), offset + inner.decorations.offset, inner.decorations);
        }
        break;
      case TypeKind::kArray:
      case TypeKind::kRuntimeArray: {
        const uint64_t count = type.kind == TypeKind::kArray ? type.count : kRuntimeArrayElements;
        Cover(offset + count * type.array_stride);
        for (uint64_t i = 0; i < count; ++i) {
          Walk(module_.type(type.element), offset + i * type.array_stride, member);
        }
        break;
      }
      case TypeKind::kMatrix: {
        const uint64_t vectors = member.row_major ? module_.type(type.element).count : type.count;
        Cover(offset + vectors * member.matrix_stride);
        break;
      }
      default:
        Cover(offset + uint64_t{type.words} * 4);
        std::fill_n(scalars_.data() + offset / 4, type.words, type.scalar);
        break;
    }
  }

  void Cover(uint64_t bytes) {
    if (bytes / 4 > kMaxBlockWords) ThrowTooLarge();
    if (bytes / 4 > scalars_.size()) scalars_.resize(bytes / 4, Scalar::kFloat);
  }

  const Module& module_;
  const Resource& resource_;
  std::vector<Scalar> scalars_;
};

// A word depends on its own offset and type alone. Words that are there already stay.
void ExtendBuffer(const std::vector<Scalar>& scalars, Pattern pattern, uint64_t seed,
                  std::vector<uint32_t>& words) {
  words.reserve(scalars.size());
  for (size_t at = words.size(); at < scalars.size(); ++at) {
    base::Random random(seed + (uint64_t{at} << 20));
    words.push_back(PatternWord(pattern, scalars[at], random));
  }
}

void AddBuffers(const Module& module, const Resource& resource, InputSet set,
                Resources& resources) {
  const BlockLayout layout(module, resource);
  uint64_t total = uint64_t{resource.count} * layout.scalars().size();
  for (const std::vector<uint32_t>& buffer : resources.buffers) total += buffer.size();
  if (total > kMaxBlockWords) layout.ThrowTooLarge();

  for (uint32_t element = 0; element < resource.count; ++element) {
    const Binding binding{resource.set, resource.binding, element};
    // Two blocks on one binding are two views of one buffer.
    auto bound = std::ranges::find(resources.buffer_bindings, binding, &BufferBinding::binding);
    if (bound == resources.buffer_bindings.end()) {
      bound = resources.buffer_bindings.insert(
          bound, {.binding = binding, .buffer = static_cast<uint32_t>(resources.buffers.size())});
      resources.buffers.emplace_back();
    }
    std::vector<uint32_t>& words = resources.buffers[bound->buffer];
    ExtendBuffer(layout.scalars(), set.pattern, StreamSeed(set, Stream::kBuffer, binding), words);
    bound->word_count = words.size();
  }
}

Texture MakeTexture(const Type& type, Binding binding, InputSet set) {
  base::Random random(StreamSeed(set, Stream::kTexture, binding));
  Texture texture{.binding = binding, .shape = type.shape, .scalar = type.scalar};
  const bool is_cube = type.shape == TextureShape::kCube;
  for (uint32_t size = is_cube ? kCubeSize : kTextureSize; size > 0; size /= 2) {
    TextureLevel& level = texture.levels.emplace_back(TextureLevel{.width = size, .height = size});
    level.texels.resize(size_t{size} * size * (is_cube ? 6 : 1));
    for (Vec4Bits& texel : level.texels) {
      uint64_t bits = random.Next();
      for (uint32_t& channel : texel) {
        const uint32_t sixteenths = ((bits & 0xffff) * 17) >> 16;
        channel = type.scalar == Scalar::kFloat
                      ? std::bit_cast<uint32_t>(static_cast<float>(sixteenths) / 16)
                      : sixteenths;
        bits >>= 16;
      }
    }
  }
  return texture;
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
  return sampler;
}

void AddTexturesAndSamplers(const Module& module, const Resource& resource, InputSet set,
                            Resources& resources) {
  // Integers cannot be filtered, and a sampler on its own may meet an integer texture.
  const bool may_filter = resource.kind == ResourceKind::kCombinedSampler &&
                          module.type(resource.type).scalar == Scalar::kFloat &&
                          !resource.name.starts_with("point");
  for (uint32_t element = 0; element < resource.count; ++element) {
    const Binding binding{resource.set, resource.binding, element};
    if (resource.kind != ResourceKind::kSampler) {
      resources.textures.push_back(MakeTexture(module.type(resource.type), binding, set));
    }
    if (resource.kind != ResourceKind::kTexture)
      resources.samplers.push_back(MakeSampler(binding, may_filter, set));
  }
}

}  // namespace

uint64_t StreamSeed(InputSet set, Stream stream, Binding which) {
  const uint64_t seed =
      base::DeriveSeed(set.seed, uint64_t{which.set} << 8 | static_cast<uint8_t>(stream));
  return base::DeriveSeed(seed, uint64_t{which.binding} << 32 | which.element);
}

uint32_t PatternWord(Pattern pattern, Scalar scalar, base::Random& random) {
  const bool plain = pattern == Pattern::kPlain;
  if (scalar == Scalar::kFloat) {
    const int eighths = plain ? random.Between(1, 12) : random.Between(-16, 16);
    return std::bit_cast<uint32_t>(static_cast<float>(eighths) / 8);
  }
  if (plain) return random.Percent(10) ? 0 : random.Between(1, 3);
  const uint32_t kind = random.Below(100);
  if (kind < 75) return random.Below(16);
  if (kind < 85) return random.Between(-16, -1);
  if (kind < 90) return kEdgeIntegers[random.Below(kEdgeIntegers.size())];
  return static_cast<uint32_t>(random.Next());
}

void FillResources(const Module& module, InputSet set, Resources& resources) {
  const std::vector<Resource>& declared = module.interface().resources;
  // The first texture or sampler of a binding counts, so an unused alias comes last.
  std::vector<const Resource*> unused_aliases;
  for (const Resource& resource : declared) {
    const auto shares = [&](const Resource& other) { return ShareBinding(resource, other); };
    switch (resource.kind) {
      case ResourceKind::kUniformBuffer:
      case ResourceKind::kStorageBuffer: AddBuffers(module, resource, set, resources); break;
      case ResourceKind::kPushConstants:
        ExtendBuffer(BlockLayout(module, resource).scalars(), set.pattern,
                     StreamSeed(set, Stream::kPush), resources.push_constants);
        break;
      case ResourceKind::kCombinedSampler:
      case ResourceKind::kTexture:
      case ResourceKind::kSampler:
        if (std::ranges::any_of(declared, shares) && !IsUsed(module, resource.variable)) {
          unused_aliases.push_back(&resource);
        } else {
          AddTexturesAndSamplers(module, resource, set, resources);
        }
        break;
    }
  }
  for (const Resource* alias : unused_aliases)
    AddTexturesAndSamplers(module, *alias, set, resources);
  base::Random random(StreamSeed(set, Stream::kStipple));
  for (uint32_t& row : resources.stipple) {
    const uint64_t bits = random.Next();
    row = bits | bits >> 32;
  }
}

uint32_t WordsOfBlock(const Module& module, const Resource& resource) {
  return BlockLayout(module, resource).scalars().size();
}

}  // namespace wavediff::shader
