// What a run binds to the resources that a launch description names.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <ranges>
#include <span>
#include <vector>

#include "isa/setup.h"
#include "shader/inputs.h"

namespace wavediff::oracle {

// These give null for what is unbound or of another kind, and the last of what is bound twice.
template <typename T>
const T* FindBound(const std::vector<T>& all, isa::DescriptorKind kind, const isa::Bound& bound) {
  for (const T& each : std::views::reverse(all)) {
    const auto [set, binding, element] = each.binding;
    if (bound == isa::Bound{kind, set, binding, element}) return &each;
  }
  return nullptr;
}
inline const auto* FindBuffer(const shader::Resources& resources, const isa::Bound& bound) {
  return FindBound(resources.buffer_bindings, isa::DescriptorKind::kBuffer, bound);
}
inline const auto* FindSampler(const shader::Resources& resources, const isa::Bound& bound) {
  return FindBound(resources.samplers, isa::DescriptorKind::kSampler, bound);
}
inline const auto* FindImage(const shader::Resources& resources, const isa::Bound& bound) {
  const shader::Texture* image = FindBound(resources.textures, isa::DescriptorKind::kImage, bound);
  return image != nullptr && image->levels.empty() ? nullptr : image;
}
inline const shader::VertexAttribute* FindAttribute(const shader::Resources& resources,
                                                    const isa::Bound& bound) {
  if (bound.kind != isa::DescriptorKind::kAttribute) return nullptr;
  for (const shader::VertexAttribute& each : std::views::reverse(resources.attributes)) {
    if (each.location == bound.binding + bound.element) return &each;
  }
  return nullptr;
}

inline std::span<const uint32_t> WordsOf(const shader::VertexAttribute& attribute) {
  return {reinterpret_cast<const uint32_t*>(attribute.values.data()), attribute.values.size() * 4};
}

// Nothing if it is unbound, an image or a sampler.
inline std::optional<std::span<const uint32_t>> WordsOf(const shader::Resources& resources,
                                                        const isa::Bound& bound) {
  if (bound.kind == isa::DescriptorKind::kPushConstants) return resources.push_constants;
  if (bound.kind == isa::DescriptorKind::kStipple) return resources.stipple;
  if (const auto* attribute = FindAttribute(resources, bound)) return WordsOf(*attribute);
  const shader::BufferBinding* range = FindBuffer(resources, bound);
  if (range == nullptr) return std::nullopt;
  std::span<const uint32_t> words = resources.buffers[range->buffer];
  words = words.subspan(std::min<size_t>(range->first_word, words.size()));
  return words.first(std::min<size_t>(range->word_count, words.size()));
}

// A read past the end gives 0.
inline uint32_t WordOf(std::span<const uint32_t> words, uint64_t index) {
  return index < words.size() ? words[index] : 0;
}

}  // namespace wavediff::oracle
