#include "oracle/amdgpu/address_space.h"

#include <algorithm>

#include "oracle/amdgpu/rows.h"
#include "oracle/common/bound.h"

namespace wavediff::oracle::amdgpu {
namespace {

using isa::DescriptorKind;

Region Constant(std::span<const uint32_t> words, Space space = Space::kOtherConstant) {
  return {.space = space,
          .size = static_cast<uint32_t>(words.size()),
          .words = words.data(),
          .scalar_words = words.data()};
}

std::array<uint32_t, 8> Halves(uint64_t value) {
  return {static_cast<uint32_t>(value), static_cast<uint32_t>(value >> 32)};
}

std::array<uint32_t, 8> Widened(const std::array<uint32_t, 4>& words) {
  return {words[0], words[1], words[2], words[3]};
}

}  // namespace

AddressSpace::AddressSpace(const isa::Program& program, const shader::Inputs& inputs,
                           std::vector<std::vector<uint32_t>>& buffers, uint64_t garbage_seed)
    : program_(program), inputs_(inputs) {
  buffers = resources_.buffers;
  regions_.reserve(kFirstBuffer + buffers.size() + resources_.attributes.size() +
                   resources_.textures.size());
  regions_.push_back(Constant(resources_.push_constants, Space::kPushConstants));
  regions_.push_back(Constant(resources_.stipple));
  for (uint32_t i = 0; i < buffers.size(); ++i) {
    regions_.push_back(Constant(resources_.buffers[i], Space::kBuffer));
    regions_.back().buffer = i;
    regions_.back().words = regions_.back().writable_words = buffers[i].data();
  }
  first_attribute_ = regions_.size();
  for (const auto& attribute : resources_.attributes)
    regions_.push_back(Constant(WordsOf(attribute)));
  first_texture_ = regions_.size();
  for (const auto& texture : resources_.textures) regions_.push_back({.texture = &texture});
  MarkCoherentWords(inputs.memory_order.ranges);

  blocks_[program.gcn.code_address & kLow48Bits] = Constant(program.code);
  block_words_.reserve(program.gcn.blocks.size());
  for (const isa::MemoryBlock& block : program.gcn.blocks) {
    std::vector<uint32_t>& words = block_words_.emplace_back(CountOf(block.words));
    FillWithGarbage(words.data(), words.size(), garbage_seed);
    Fill(block.words, words.data());
    Region& region = blocks_[block.address & kLow48Bits] = Constant(words);
    if (block.is_writable) region.writable_words = words.data();
  }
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

Location AddressSpace::FindBlock(uint64_t address) const {
  const auto block = blocks_.lower_bound(address & kLow48Bits);
  if (block == blocks_.end()) return {};
  const uint64_t word = ((address & kLow48Bits) - block->first) / 4;
  if (word >= block->second.size + kSlackWords) return {};
  return {&block->second, static_cast<uint32_t>(word)};
}

BufferDescriptor AddressSpace::Indexed(BufferDescriptor buffer, uint32_t stride) const {
  buffer.stride = stride;
  buffer.range_check = RangeCheck::kIndex;
  if (!program_.chip->indexed_buffer_size_in_bytes) buffer.records /= stride;
  return buffer;
}

std::optional<BufferDescriptor> AddressSpace::BufferOf(const isa::Bound& bound) const {
  const auto whole = [&](size_t region) {
    return BufferDescriptor{.base = AddressOf(region), .records = regions_[region].size * 4};
  };
  if (bound.kind == DescriptorKind::kPushConstants) return whole(kPushConstantRegion);
  if (bound.kind == DescriptorKind::kStipple) return whole(kStippleRegion);
  if (const auto* attribute = FindAttribute(resources_, bound)) {
    BufferDescriptor buffer = whole(first_attribute_ + (attribute - resources_.attributes.data()));
    buffer.data_format = kFormat32x4;
    return Indexed(buffer, sizeof(shader::Vec4Bits));
  }
  if (bound.kind == DescriptorKind::kTexels) {
    const shader::Texture* texels = FindBound(resources_.textures, bound.kind, bound);
    if (texels == nullptr || !texels->buffer) return std::nullopt;
    BufferDescriptor buffer = whole(kFirstBuffer + *texels->buffer);
    SetFormat(*texels, buffer);
    return Indexed(buffer, 4 * texels->channels);
  }
  const shader::BufferBinding* range = FindBuffer(resources_, bound);
  if (range == nullptr) return std::nullopt;
  return BufferDescriptor{.base = AddressOf(kFirstBuffer + range->buffer) + range->first_word * 4,
                          .records = range->word_count * 4};
}

// Of a source that is no longer than a descriptor.
std::array<uint32_t, 8> AddressSpace::RowOf(const isa::Words& words) const {
  using enum isa::Source;
  const auto [x, y, z] = inputs_.workgroups;
  const std::array<uint32_t, 3>& size = program_.workgroup_size;
  switch (words.source) {
    case kConstant: return Halves(words.value);
    case kAddress: return Halves(BufferOf(words.resource).value_or(BufferDescriptor()).base);
    case kWorkgroupCount: return {x, y, z};
    case kGridSize: return {x * size[0], y * size[1], z * size[2]};
    case kBaseVertex: return {inputs_.base_vertex};
    case kBaseInstance: return {inputs_.base_instance};
    case kDescriptor:
      if (const auto buffer = BufferOf(words.resource)) return Widened(Pack(layout_, *buffer));
      if (const shader::Texture* image = FindImage(resources_, words.resource)) {
        return Pack(layout_, *image,
                    AddressOf(first_texture_ + (image - resources_.textures.data())),
                    program_.gcn.binds_1d_as_2d);
      }
      if (const shader::Sampler* sampler = FindSampler(resources_, words.resource)) {
        return Widened(Pack(layout_, *sampler, sampler - resources_.samplers.data()));
      }
      break;
    case kGarbage:
    case kContents: break;
  }
  return {};
}

void AddressSpace::Fill(std::span<const isa::Words> list, uint32_t* out) const {
  for (const isa::Words& words : list) {
    const std::array<uint32_t, 8> short_row = RowOf(words);
    std::span<const uint32_t> row = short_row;
    if (words.source == isa::Source::kContents)
      row = WordsOf(resources_, words.resource).value_or(row);
    for (uint32_t i = 0; i < words.count; ++i, ++out) {
      if (words.source != isa::Source::kGarbage) *out = WordOf(row, uint64_t{words.first} + i);
    }
  }
}

const shader::Texture* AddressSpace::FindTexture(const uint32_t* descriptor) const {
  const uint64_t address = ImageAddressIn(descriptor);
  const Location location = Find(address);
  if (location.region == nullptr || location.word != 0) return nullptr;
  const shader::Texture* texture = location.region->texture;
  if (texture == nullptr || texture->levels.empty()) return nullptr;
  const ImageDescriptor expected = Pack(layout_, *texture, address, program_.gcn.binds_1d_as_2d);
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
