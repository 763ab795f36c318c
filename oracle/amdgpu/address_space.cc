#include "oracle/amdgpu/address_space.h"

#include <algorithm>

#include "oracle/amdgpu/descriptors.h"
#include "oracle/amdgpu/rows.h"

namespace wavediff::oracle::amdgpu {
namespace {

using isa::DescriptorKind;

uint32_t DescriptorWords(DescriptorKind kind) { return kind == DescriptorKind::kImage ? 8 : 4; }

uint32_t FirstWord(const isa::DescriptorRange& range, uint32_t element) {
  return (range.first + element * range.stride) / 4;
}

}  // namespace

AddressSpace::AddressSpace(const isa::Program& program, const shader::Inputs& inputs,
                           std::vector<std::vector<uint32_t>>& buffers, uint64_t garbage_seed)
    : resources_(inputs.resources) {
  const shader::Resources& resources = inputs.resources;
  buffers = resources.buffers;
  regions_.reserve(kFirstBuffer + buffers.size() + resources.attributes.size() +
                   resources.textures.size());
  AddConstant(Space::kDescriptorTable, {});
  AddConstant(Space::kPushConstants, resources.push_constants);
  AddConstant(Space::kOtherConstant, program.code);
  AddConstant(Space::kOtherConstant, resources.stipple);
  for (uint32_t i = 0; i < buffers.size(); ++i) {
    AddConstant(Space::kBuffer, resources.buffers[i]);
    regions_.back().buffer = i;
    regions_.back().words = regions_.back().writable_words = buffers[i].data();
  }
  first_attribute_ = regions_.size();
  for (const shader::VertexAttribute& attribute : resources.attributes) {
    const auto* words = reinterpret_cast<const uint32_t*>(attribute.values.data());
    AddConstant(Space::kOtherConstant, {words, attribute.values.size() * 4});
  }
  first_texture_ = regions_.size();
  for (const shader::Texture& texture : resources.textures)
    regions_.push_back({.texture = &texture});
  FillTable(program, garbage_seed);
  MarkCoherentWords(inputs.memory_order.ranges);
}

void AddressSpace::MarkCoherentWords(std::span<const shader::BlockRange> ranges) {
  if (ranges.empty()) return;
  for (const std::vector<uint32_t>& buffer : resources_.buffers)
    coherent_.emplace_back(buffer.size());
  // A load could come from any block that covers its word, so one that is not coherent prevails.
  for (const bool coherent : {true, false}) {
    for (const shader::BufferBinding& bound : resources_.buffer_bindings) {
      const auto start = coherent_[bound.buffer].begin() + bound.first_word;
      for (const shader::BlockRange& range : ranges) {
        if (range.coherent != coherent || range.set != bound.binding.set ||
            range.binding != bound.binding.binding)
          continue;
        std::fill(start + std::min(range.first_word, bound.word_count),
                  start + std::min(range.end_word, bound.word_count), coherent);
      }
    }
  }
}

void AddressSpace::AddConstant(Space space, std::span<const uint32_t> words) {
  regions_.push_back({.space = space,
                      .size = static_cast<uint32_t>(words.size()),
                      .words = words.data(),
                      .scalar_words = words.data()});
}

void AddressSpace::FillTable(const isa::Program& program, uint64_t garbage_seed) {
  uint32_t size = 0;
  for (const isa::DescriptorRange& range : program.gcn.descriptors) {
    if (range.count == 0) continue;
    size = std::max(size, FirstWord(range, range.count - 1) + DescriptorWords(range.kind));
  }
  table_.resize(size);
  FillWithGarbage(table_.data(), size, garbage_seed);
  for (const isa::DescriptorRange& range : program.gcn.descriptors) {
    for (uint32_t element = 0; element < range.count; ++element) {
      WriteDescriptor(*program.chip, range.kind, {range.set, range.binding, element},
                      &table_[FirstWord(range, element)]);
    }
  }
  Region& region = regions_[kTableRegion];
  region.size = size;
  region.words = region.scalar_words = table_.data();
}

void AddressSpace::WriteDescriptor(const isa::Chip& chip, DescriptorKind kind,
                                   shader::Binding binding, uint32_t* words) const {
  const auto write = [words](const auto& descriptor) { std::ranges::copy(descriptor, words); };
  const auto write_whole = [&](uint32_t region) {
    write(Pack({.base = AddressOf(region), .records = regions_[region].size * 4}));
  };
  // What is unbound has a descriptor of zeros.
  std::fill_n(words, DescriptorWords(kind), 0);
  switch (kind) {
    case DescriptorKind::kPushConstants: return write_whole(kPushConstantRegion);
    case DescriptorKind::kStipple: return write_whole(kStippleRegion);
    case DescriptorKind::kBuffer:
      for (const shader::BufferBinding& bound : resources_.buffer_bindings) {
        if (bound.binding != binding) continue;
        write(Pack({.base = AddressOf(kFirstBuffer + bound.buffer) + bound.first_word * 4,
                    .records = bound.word_count * 4}));
      }
      return;
    case DescriptorKind::kAttribute:
      for (size_t i = 0; i < resources_.attributes.size(); ++i) {
        if (resources_.attributes[i].location != binding.binding + binding.element) continue;
        constexpr uint32_t kStride = sizeof(shader::Vec4Bits);
        const uint32_t count = resources_.attributes[i].values.size();
        write(Pack({.base = AddressOf(first_attribute_ + i),
                    .stride = kStride,
                    .records = chip.indexed_buffer_size_in_bytes ? count * kStride : count,
                    .data_format = kFormat32x4}));
      }
      return;
    case DescriptorKind::kImage:
      for (size_t i = 0; i < resources_.textures.size(); ++i) {
        const shader::Texture& texture = resources_.textures[i];
        if (texture.binding != binding || texture.levels.empty()) continue;
        write(Pack(texture, AddressOf(first_texture_ + i)));
      }
      return;
    case DescriptorKind::kSampler:
      for (uint32_t i = 0; i < resources_.samplers.size(); ++i) {
        if (resources_.samplers[i].binding == binding) write(Pack(resources_.samplers[i], i));
      }
      return;
  }
}

const shader::Texture* AddressSpace::FindTexture(const uint32_t* descriptor) const {
  const uint64_t address = ImageAddressIn(descriptor);
  const Location location = Find(address);
  if (location.region == nullptr || location.word != 0) return nullptr;
  const shader::Texture* texture = location.region->texture;
  if (texture == nullptr || texture->levels.empty()) return nullptr;
  const ImageDescriptor expected = Pack(*texture, address);
  // The chip does not look at the last word.
  return std::equal(expected.begin(), expected.end() - 1, descriptor) ? texture : nullptr;
}

void AddressSpace::InvalidateScalarCache() {
  scalar_cache_.resize(resources_.buffers.size());
  for (size_t i = 0; i < scalar_cache_.size(); ++i) {
    Region& region = regions_[kFirstBuffer + i];
    scalar_cache_[i].assign(region.words, region.words + region.size);
    region.scalar_words = scalar_cache_[i].data();
  }
}

}  // namespace wavediff::oracle::amdgpu
