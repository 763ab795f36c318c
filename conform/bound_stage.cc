#include "conform/bound_stage.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "conform/script/limits.h"
#include "shader/reflection.h"

namespace wavediff::conform {
namespace {

using shader::Binding;
using shader::Resource;
using shader::ResourceKind;

bool IsBuffer(const Resource& resource) {
  return resource.kind == ResourceKind::kUniformBuffer ||
         resource.kind == ResourceKind::kStorageBuffer;
}

[[noreturn]] void Refuse(const Resource& resource, Binding binding, std::string_view cause) {
  throw base::BadInput(
      0, fmt::format("'{}' at set {}, binding {} {}", shader::SourceName(resource.name),
                     binding.set, binding.binding, cause));
}

uint32_t FacesOf(shader::TextureShape shape) {
  return shape == shader::TextureShape::kCube ? 6 : 1;
}

void CopyIn(const std::vector<uint8_t>& bytes, std::vector<uint32_t>& words) {
  std::copy_n(bytes.begin(), std::min(bytes.size(), words.size() * 4),
              reinterpret_cast<uint8_t*>(words.data()));
}

}  // namespace

BoundStage::BoundStage(Executable& executable, const Uniforms* uniforms, const Pipeline& pipeline,
                       Memory& memory)
    : executable_(executable), module_(executable.module()), pipeline_(pipeline), memory_(memory) {
  inputs_.wave_size = executable.WaveSize(pipeline.wave_sizes[static_cast<int>(module_.stage())]);
  const std::vector<Resource>& resources = module_.interface().resources;
  for (size_t i = 0; i < resources.size(); ++i) {
    const Resource& resource = resources[i];
    for (uint32_t element = 0; element < resource.count; ++element) {
      const Binding binding = {resource.set, resource.binding, element};
      if (resource.kind == ResourceKind::kPushConstants) {
        BindPushConstants(resource);
      } else if (uniforms != nullptr) {
        BindOpenGl(resource, binding, uniforms->value(i, element));
      } else {
        BindVulkan(resource, binding);
      }
    }
  }
}

const Descriptor* BoundStage::Find(Binding binding) const {
  const auto found = std::ranges::find(pipeline_.descriptors, binding, &Descriptor::binding);
  return found == pipeline_.descriptors.end() ? nullptr : &*found;
}

void BoundStage::BindVulkan(const Resource& resource, Binding binding) {
  const Descriptor* descriptor = Find(binding);
  const bool needs_sampler =
      resource.kind == ResourceKind::kSampler || resource.kind == ResourceKind::kCombinedSampler;
  const bool needs_buffer = resource.kind != ResourceKind::kSampler;
  if (descriptor == nullptr || (needs_sampler && !descriptor->sampler) ||
      (needs_buffer && !descriptor->buffer)) {
    if (binding.element == 0 && shader::IsUsed(module_, resource.variable)) {
      Refuse(resource, binding, "has nothing of its kind bound to it");
    }
    return;
  }
  if (needs_sampler) BindSampler(binding, *descriptor->sampler);
  if (IsBuffer(resource)) {
    BindBuffer(resource, binding, *descriptor);
  } else if (needs_buffer) {
    BindTexture(resource, binding, *descriptor);
  }
}

// OpenGL lets a shader use a binding point or a unit that has nothing.
void BoundStage::BindOpenGl(const Resource& resource, Binding binding,
                            const std::vector<uint32_t>& value) {
  const auto find = [&](OpenGlSet set) { return Find({static_cast<uint32_t>(set), value[0]}); };
  if (resource.kind == ResourceKind::kUniformBuffer) {
    BindOwnBuffer(binding, value);
  } else if (resource.kind == ResourceKind::kStorageBuffer) {
    const bool counters = module_.name(resource.type).starts_with(shader::kAtomicCounterBlock);
    if (const Descriptor* found =
            find(counters ? OpenGlSet::kAtomicCounters : OpenGlSet::kStorageBuffers)) {
      BindBuffer(resource, binding, *found);
    } else {
      BindOwnBuffer(binding, std::vector<uint32_t>(BlockWords(module_, resource.type)));
    }
  } else if (const Descriptor* found = find(OpenGlSet::kTextureUnits);
             found != nullptr &&
             memory_[*found->buffer].image->faces == FacesOf(module_.type(resource.type).shape)) {
    BindTexture(resource, binding, *found);
    BindSampler(binding, *found->sampler);
  } else {
    BindBlack(resource, binding);
  }
}

void BoundStage::BindPushConstants(const Resource& resource) {
  std::vector<uint32_t>& words = inputs_.resources.push_constants;
  words.resize(BlockWords(module_, resource.type));
  if (pipeline_.push_constants) CopyIn(memory_[*pipeline_.push_constants].bytes, words);
}

uint32_t BoundStage::AddBuffer(Source source, std::vector<uint32_t> words) {
  bound_bytes_ += words.size() * 4;
  if (bound_bytes_ > kMaxBoundBytes) {
    throw base::BadInput(
        0, fmt::format("the shader's buffers are past the limit of {} MiB", kMaxBoundBytes >> 20));
  }
  sources_.push_back(source);
  inputs_.resources.buffers.push_back(std::move(words));
  return sources_.size() - 1;
}

void BoundStage::BindBuffer(const Resource& resource, Binding binding,
                            const Descriptor& descriptor) {
  const uint32_t size = RoundUp(memory_[*descriptor.buffer].bytes.size(), 4);
  if (descriptor.first > size || descriptor.first % 4 != 0) {
    Refuse(resource, binding, "has an offset that is unaligned or past the end of its buffer");
  }
  uint32_t index =
      std::ranges::find(sources_, descriptor.buffer, &Source::buffer) - sources_.begin();
  if (index == sources_.size())
    index = AddBuffer({descriptor.buffer}, std::vector<uint32_t>(size / 4));
  sources_[index].writable |= !resource.read_only;
  inputs_.resources.buffer_bindings.push_back(
      {binding, index, descriptor.first / 4,
       std::min(descriptor.count, size - descriptor.first) / 4});
}

void BoundStage::BindOwnBuffer(Binding binding, std::vector<uint32_t> words) {
  const uint32_t count = words.size();
  inputs_.resources.buffer_bindings.push_back({binding, AddBuffer({}, std::move(words)), 0, count});
}

void BoundStage::BindTexture(const Resource& resource, Binding binding,
                             const Descriptor& descriptor) {
  const Buffer& buffer = memory_[*descriptor.buffer];
  const shader::Type& type = module_.type(resource.type);
  if (!buffer.image || buffer.image->faces != FacesOf(type.shape) ||
      descriptor.first >= buffer.image->levels) {
    Refuse(resource, binding, "has no image of its shape, with that base level, bound to it");
  }
  const Image& image = *buffer.image;
  const uint32_t end =
      descriptor.first + std::min(descriptor.count, image.levels - descriptor.first);
  bound_texels_ += (image.Offset(end) - image.Offset(descriptor.first)) / image.format.bytes;
  if (bound_texels_ > kMaxBoundTexels) {
    throw base::BadInput(
        0, fmt::format("the shader's textures are past the limit of {} texels", kMaxBoundTexels));
  }
  shader::Texture texture{.binding = binding, .shape = type.shape, .scalar = type.scalar};
  const uint8_t* bytes = &buffer.bytes[image.Offset(descriptor.first)];
  for (uint32_t i = descriptor.first; i < end; ++i) {
    shader::TextureLevel level{.width = image.LevelWidth(i), .height = image.LevelHeight(i)};
    level.texels.resize(size_t{image.faces} * level.width * level.height);
    for (shader::Vec4Bits& texel : level.texels) {
      const shader::Vec4Bits stored = raster::Unpack(image.format, bytes);
      for (int channel = 0; channel < 4; ++channel)
        texel[channel] = stored[descriptor.swizzle[channel]];
      bytes += image.format.bytes;
    }
    texture.levels.push_back(std::move(level));
  }
  inputs_.resources.textures.push_back(std::move(texture));
}

void BoundStage::BindSampler(Binding binding, shader::Sampler sampler) {
  sampler.binding = binding;
  inputs_.resources.samplers.push_back(sampler);
}

void BoundStage::BindBlack(const Resource& resource, Binding binding) {
  const shader::Type& type = module_.type(resource.type);
  const shader::TextureLevel level{
      .texels = std::vector(FacesOf(type.shape), raster::DefaultTexel(type.scalar))};
  inputs_.resources.textures.push_back({binding, type.shape, type.scalar, {level}});
  BindSampler(binding, {});
}

device::BoundShader BoundStage::ForDevice() {
  device::BoundShader bound = {
      &module_, &inputs_.resources, {}, pipeline_.wave_sizes[static_cast<int>(module_.stage())]};
  for (const Source& source : sources_)
    bound.memory.push_back(source.buffer ? memory_[*source.buffer].bytes : std::span<uint8_t>());
  return bound;
}

std::vector<raster::ShadedWave> BoundStage::Run() {
  std::vector<std::vector<uint32_t>>& buffers = inputs_.resources.buffers;
  for (size_t i = 0; i < sources_.size(); ++i) {
    if (sources_[i].buffer) CopyIn(memory_[*sources_[i].buffer].bytes, buffers[i]);
  }
  std::vector<raster::ShadedWave> waves = executable_.Run(inputs_);
  for (size_t i = 0; i < sources_.size(); ++i) {
    if (!sources_[i].buffer || !sources_[i].writable) continue;
    std::vector<uint8_t>& bytes = memory_[*sources_[i].buffer].bytes;
    std::copy_n(reinterpret_cast<const uint8_t*>(buffers[i].data()), bytes.size(), bytes.begin());
  }
  return waves;
}

}  // namespace wavediff::conform
