#include "oracle/r600/bindings.h"

#include <algorithm>

namespace wavediff::oracle::r600 {
namespace {

// The widest field that names a resource has eight bits.
constexpr uint64_t kNumbers = 256;

template <typename Table, typename Value>
void Put(Table& table, uint64_t number, const Value& value) {
  if (number >= kNumbers) return;
  if (table.size() <= number) table.resize(number + 1);
  table[number] = value;
}

// The number that the range gives to a binding, or one past them all.
uint64_t NumberOf(const isa::DescriptorRange& range, const shader::Binding& binding) {
  if (binding.set != range.set || binding.binding != range.binding) return kNumbers;
  if (binding.element >= range.count) return kNumbers;
  return range.first + uint64_t{binding.element} * range.stride;
}

std::span<const uint32_t> WordsOf(const shader::Resources& resources,
                                  const shader::BufferBinding& binding) {
  if (binding.buffer >= resources.buffers.size()) return {};
  std::span<const uint32_t> words = resources.buffers[binding.buffer];
  words = words.subspan(std::min<size_t>(binding.first_word, words.size()));
  return words.first(std::min<size_t>(binding.word_count, words.size()));
}

}  // namespace

Bindings::Bindings(const isa::R600Setup& setup, const shader::Resources& resources) {
  for (const isa::DescriptorRange& range : setup.descriptors) {
    switch (range.kind) {
      case isa::DescriptorKind::kBuffer:
        for (const shader::BufferBinding& binding : resources.buffer_bindings) {
          Put(buffers_, NumberOf(range, binding.binding), WordsOf(resources, binding));
        }
        break;
      case isa::DescriptorKind::kPushConstants:
        Put(buffers_, range.first, std::span<const uint32_t>(resources.push_constants));
        break;
      case isa::DescriptorKind::kStipple:
        Put(buffers_, range.first, std::span<const uint32_t>(resources.stipple));
        break;
      case isa::DescriptorKind::kImage:
        for (const shader::Texture& texture : resources.textures) {
          if (!texture.levels.empty()) Put(images_, NumberOf(range, texture.binding), &texture);
        }
        break;
      case isa::DescriptorKind::kSampler:
        for (const shader::Sampler& sampler : resources.samplers) {
          Put(samplers_, NumberOf(range, sampler.binding), &sampler);
        }
        break;
      case isa::DescriptorKind::kAttribute: break;
    }
  }
}

}  // namespace wavediff::oracle::r600
