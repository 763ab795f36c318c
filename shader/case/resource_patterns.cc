// The patterns for buffers.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/errors.h"
#include "shader/case/make_inputs.h"
#include "shader/case/patterns.h"
#include "shader/limits.h"
#include "shader/module_limits.h"
#include "shader/reflection.h"

namespace wavediff::shader {
namespace {

constexpr uint32_t kRuntimeArrayElements = 256;
// References may be indexed, so a type of up to so many bytes that they point to is repeated.
constexpr uint32_t kMostRepeatedBytes = 256;

constexpr std::array<uint32_t, 8> kEdgeIntegers = {0xffffffff, 0x80000000, 0x7fffffff, 0x00ffffff,
                                                   0x0000ffff, 0x00010000, 0x000000ff, 0x00000020};

// Finds the scalar type of each word of a block. Padding counts as float.
class BlockLayout {
 public:
  // A scalar that is not one word.
  struct Field {
    uint32_t offset = 0;
    const Type* type = nullptr;
  };

  BlockLayout(const Module& module, const Resource& resource, uint32_t least_bytes = 0)
      : module_(module), resource_(resource), least_bytes_(least_bytes) {
    const Type& type = module.type(resource.type);
    Walk(type, 0, {});
    if (const uint64_t size = end_;
        resource.kind == ResourceKind::kAddressed && size <= kMostRepeatedBytes && size != 0) {
      for (uint64_t n = 1; n < ElementsFrom(0, size); ++n) Walk(type, n * size, {});
    }
    scalars_.resize((scalars_.size() + 3) / 4 * 4, Scalar::kFloat);
  }
  const std::vector<Scalar>& scalars() const { return scalars_; }
  const std::vector<Field>& fields() const { return fields_; }

  [[noreturn]] void ThrowTooLarge() const {
    throw base::BadInput(FirstLineThatUses(module_.words(), resource_.variable),
                         fmt::format("with '{}', the buffers are larger than the limit of {} words",
                                     resource_.name, kMaxBlockWords));
  }

 private:
  uint64_t ElementsFrom(uint64_t offset, uint64_t stride) const {
    const uint64_t bytes = least_bytes_ - std::min<uint64_t>(offset, least_bytes_);
    return std::max<uint64_t>(kRuntimeArrayElements,
                              stride == 0 ? 0 : (bytes + stride - 1) / stride);
  }

  void Walk(const Type& type, uint64_t offset, const Decorations& member) {
    switch (type.kind) {
      case TypeKind::kStruct:
        for (const Member& inner : type.members) {
          Walk(module_.type(inner.type), offset + inner.decorations.offset, inner.decorations);
        }
        break;
      case TypeKind::kArray:
      case TypeKind::kRuntimeArray: {
        const uint64_t count =
            type.kind == TypeKind::kArray ? type.count : ElementsFrom(offset, type.array_stride);
        Cover(offset + count * type.array_stride);
        for (uint64_t i = 0; i < count && (i == 0 || type.array_stride != 0); ++i) {
          Walk(module_.type(type.element), offset + i * type.array_stride, member);
        }
        break;
      }
      case TypeKind::kMatrix: {
        const uint32_t rows = module_.type(type.element).count;
        const uint64_t vectors = member.row_major ? rows : type.count;
        Cover(offset + vectors * member.matrix_stride);
        for (uint64_t i = 0; i < vectors; ++i)
          AddScalars(type, offset + i * member.matrix_stride, member.row_major ? type.count : rows);
        break;
      }
      default: AddScalars(type, offset, type.scalars());
    }
  }

  void AddScalars(const Type& type, uint64_t offset, uint32_t count) {
    Cover(offset + uint64_t{count} * type.scalar_bytes());
    if (type.bits == 32) std::fill_n(scalars_.data() + offset / 4, count, type.scalar);
    for (uint32_t n = 0; type.bits != 32 && n < count; ++n)
      fields_.push_back({static_cast<uint32_t>(offset + n * type.scalar_bytes()), &type});
  }

  void Cover(uint64_t bytes) {
    if (bytes / 4 > kMaxBlockWords) ThrowTooLarge();
    end_ = std::max(end_, bytes);
    scalars_.resize((end_ + 3) / 4, Scalar::kFloat);
  }

  const Module& module_;
  const Resource& resource_;
  uint32_t least_bytes_;
  uint64_t end_ = 0;
  std::vector<Scalar> scalars_;
  std::vector<Field> fields_;
};

// Every reference to one type points to the start of one buffer.
uint64_t FieldBits(const Module& module, const Type& type, Pattern pattern, base::Random& random) {
  if (type.kind == TypeKind::kAddress) {
    const std::vector<Id>& pointees = module.interface().pointees;
    const uint64_t buffer = std::ranges::find(pointees, type.element) - pointees.begin();
    return kFirstBufferAddress + (buffer << 32);
  }
  const uint32_t word = PatternWord(pattern, type.scalar, random);
  if (type.scalar == Scalar::kFloat) {
    const auto value = std::bit_cast<float>(word);
    if (type.bits == 64) return std::bit_cast<uint64_t>(double{value});
    return std::bit_cast<uint16_t>(static_cast<_Float16>(value));
  }
  if (pattern == Pattern::kMixed && random.Percent(25)) return random.Next();
  return static_cast<int32_t>(word);
}

// A word depends on its own offset and type alone. Words that are there already stay.
void ExtendBuffer(const Module& module, const BlockLayout& layout, Pattern pattern, uint64_t seed,
                  std::vector<uint32_t>& words) {
  const std::vector<Scalar>& scalars = layout.scalars();
  const size_t kept = words.size();
  words.reserve(scalars.size());
  for (size_t at = kept; at < scalars.size(); ++at) {
    base::Random random(seed + (uint64_t{at} << 20));
    words.push_back(PatternWord(pattern, scalars[at], random));
  }
  for (const auto& [offset, type] : layout.fields()) {
    if (offset / 4 < kept) continue;
    base::Random random(seed + (uint64_t{offset} << 18));
    const uint64_t bits = FieldBits(module, *type, pattern, random);
    std::memcpy(reinterpret_cast<char*>(words.data()) + offset, &bits, type->scalar_bytes());
  }
}

void AddBuffer(const Module& module, const Resource& resource, uint32_t element, InputSet set,
               const Reach& reach, Resources& resources) {
  const Binding binding{resource.set, resource.binding, element};
  const BlockLayout layout(module, resource, reach.contains(binding) ? reach.at(binding) : 0);
  uint64_t total = layout.scalars().size();
  for (const std::vector<uint32_t>& buffer : resources.buffers) total += buffer.size();
  if (total > kMaxBlockWords) layout.ThrowTooLarge();

  // Two blocks on one binding are two views of one buffer.
  auto bound = std::ranges::find(resources.buffer_bindings, binding, &BufferBinding::binding);
  if (bound == resources.buffer_bindings.end()) {
    bound = resources.buffer_bindings.insert(
        bound, {.binding = binding, .buffer = static_cast<uint32_t>(resources.buffers.size())});
    resources.buffers.emplace_back();
  }
  std::vector<uint32_t>& words = resources.buffers[bound->buffer];
  ExtendBuffer(module, layout, set.pattern, StreamSeed(set, Stream::kBuffer, binding), words);
  bound->word_count = words.size();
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

void FillResources(const Module& module, InputSet set, const Reach& reach, Resources& resources) {
  const std::vector<Resource>& declared = module.interface().resources;
  const std::vector<Id>& pointees = module.interface().pointees;
  for (uint32_t n = 0; n < pointees.size(); ++n) {
    Resource pointee = declared.back();
    pointee.type = pointees[n];
    AddBuffer(module, pointee, n, set, reach, resources);
  }
  // The first texture or sampler of a binding counts, so an unused alias comes last.
  std::vector<const Resource*> unused_aliases;
  for (const Resource& resource : declared) {
    const auto shares = [&](const Resource& other) { return ShareBinding(resource, other); };
    switch (resource.kind) {
      case ResourceKind::kUniformBuffer:
      case ResourceKind::kStorageBuffer:
        for (uint32_t element = 0; element < resource.count; ++element)
          AddBuffer(module, resource, element, set, reach, resources);
        break;
      case ResourceKind::kPushConstants:
        ExtendBuffer(module, BlockLayout(module, resource), set.pattern,
                     StreamSeed(set, Stream::kPush), resources.push_constants);
        break;
      case ResourceKind::kAddressed: break;
      default:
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
