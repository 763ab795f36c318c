#include "conform/uniforms.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/errors.h"
#include "conform/script/limits.h"

namespace wavediff::conform {
namespace {

using shader::Module;
using shader::Type;
using shader::TypeKind;

// A part of a block.
struct Place {
  shader::Id type = 0;
  uint64_t offset = 0;                     // In bytes.
  const shader::Member* member = nullptr;  // The innermost, which lays out matrices.
};

Place MemberOf(const Place& place, const shader::Member& member) {
  return {member.type, place.offset + member.decorations.offset, &member};
}

Place ElementOf(const Place& place, const Type& array, uint32_t index) {
  return {array.element, place.offset + uint64_t{index} * array.array_stride, place.member};
}

// The place in the block of each word of the flattened value.
void AppendWords(const Module& module, const Place& place, std::vector<uint64_t>& words) {
  const Type& type = module.type(place.type);
  if (type.kind == TypeKind::kStruct) {
    for (const shader::Member& member : type.members)
      AppendWords(module, MemberOf(place, member), words);
  } else if (type.kind == TypeKind::kArray) {
    for (uint32_t i = 0; i < type.count; ++i) AppendWords(module, ElementOf(place, type, i), words);
  } else if (type.kind == TypeKind::kMatrix) {
    const shader::Decorations& layout = place.member->decorations;
    const uint32_t rows = type.words / type.count;
    for (uint32_t i = 0; i < type.words; ++i) {
      const uint32_t major = layout.row_major ? i % rows : i / rows;
      const uint32_t minor = layout.row_major ? i / rows : i % rows;
      words.push_back((place.offset + uint64_t{major} * layout.matrix_stride) / 4 + minor);
    }
  } else {
    for (uint32_t i = 0; i < type.words; ++i) words.push_back(place.offset / 4 + i);
  }
}

// Takes "[n]" from the start of `path`.
std::optional<uint32_t> TakeIndex(std::string_view& path, uint32_t count) {
  uint32_t index = 0;
  if (!path.starts_with('[')) return std::nullopt;
  const auto [end, error] = std::from_chars(path.begin() + 1, path.end(), index);
  if (error != std::errc() || end == path.end() || *end != ']' || index >= count)
    return std::nullopt;
  path = {end + 1, path.end()};
  return index;
}

std::string_view TakeName(std::string_view& path) {
  const std::string_view name = path.substr(0, path.find_first_of(".["));
  path.remove_prefix(name.size());
  return name;
}

// `path` is such as ".lights[2].color".
std::optional<Place> Resolve(const Module& module, Place place, std::string_view path) {
  while (!path.empty()) {
    const Type& type = module.type(place.type);
    if (type.kind == TypeKind::kArray) {
      const std::optional<uint32_t> index = TakeIndex(path, type.count);
      if (!index) return std::nullopt;
      place = ElementOf(place, type, *index);
      continue;
    }
    if (!path.starts_with('.')) return std::nullopt;
    path.remove_prefix(1);
    const auto member =
        std::ranges::find(type.members, TakeName(path),
                          [](const shader::Member& m) { return shader::SourceName(m.name); });
    if (member == type.members.end()) return std::nullopt;
    place = MemberOf(place, *member);
  }
  return place;
}

// A member of a block that has an instance name is known by the name of the block.
std::optional<Place> FindInBlock(const Module& module, const shader::Resource& block,
                                 std::string_view name) {
  if (module.name(block.variable).empty())
    return Resolve(module, {block.type}, "." + std::string(name));
  if (TakeName(name) != shader::SourceName(module.name(block.type)) || name.empty())
    return std::nullopt;
  return Resolve(module, {block.type}, name);
}

std::optional<uint32_t> FindSampler(const shader::Resource& sampler, std::string_view name) {
  if (TakeName(name) != shader::SourceName(sampler.name)) return std::nullopt;
  return name.empty() ? 0 : TakeIndex(name, sampler.count);
}

}  // namespace

uint32_t BlockWords(const Module& module, shader::Id block) {
  std::vector<uint64_t> words;
  AppendWords(module, {block}, words);
  const uint64_t count = words.empty() ? 0 : RoundUp(std::ranges::max(words) + 1, 4);
  if (count * 4 > kMaxBoundBytes) {
    throw base::BadInput(0, fmt::format("a block is past the limit of {} bytes", kMaxBoundBytes));
  }
  return count;
}

Uniforms::Uniforms(const Module& module, const shader::LegacyShader& legacy) : module_(module) {
  for (const shader::Resource& resource : module.interface().resources) {
    std::vector<std::vector<uint32_t>>& elements = values_.emplace_back(resource.count);
    const std::optional<uint32_t> first = legacy.source_bindings[resource.binding];
    for (uint32_t i = 0; i < resource.count; ++i) {
      if (resource.kind == shader::ResourceKind::kUniformBuffer) {
        elements[i].resize(BlockWords(module, resource.type));
      } else {
        elements[i] = {first ? *first + i : 0};
      }
    }
  }
}

bool Uniforms::Set(const SetUniform& uniform) {
  for (size_t i = 0; i < values_.size(); ++i) {
    const shader::Resource& resource = module_.interface().resources[i];
    if (resource.kind == shader::ResourceKind::kCombinedSampler) {
      const std::optional<uint32_t> element = FindSampler(resource, uniform.name);
      if (!element) continue;
      values_[i][*element] = {uniform.words[0]};
      return true;
    }
    if (resource.kind != shader::ResourceKind::kUniformBuffer) continue;
    const std::optional<Place> place = FindInBlock(module_, resource, uniform.name);
    const uint32_t element = resource.is_array ? uniform.block_element : 0;
    if (!place || element >= resource.count) continue;
    std::vector<uint64_t> words;
    AppendWords(module_, *place, words);
    for (size_t word = 0; word < std::min(words.size(), uniform.words.size()); ++word) {
      values_[i][element][words[word]] = uniform.words[word];
    }
    return true;
  }
  return false;
}

}  // namespace wavediff::conform
