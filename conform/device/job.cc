#include "conform/device/job.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "base/errors.h"

namespace wavediff::conform::device {
namespace {

using shader::Binding;

// By shader::Wrap.
constexpr VkSamplerAddressMode kWraps[] = {
    VK_SAMPLER_ADDRESS_MODE_REPEAT, VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
    VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER,
    VK_SAMPLER_ADDRESS_MODE_MIRROR_CLAMP_TO_EDGE};

// The last of what is bound twice; null if nothing is.
template <typename T>
const T* At(const std::vector<T>& all, Binding binding) {
  const auto found = std::find_if(all.rbegin(), all.rend(),
                                  [&](const T& each) { return each.binding == binding; });
  return found != all.rend() ? &*found : nullptr;
}

void RequireThat(bool holds, std::string_view what) {
  if (!holds) throw base::Unsupported(fmt::format("{}, on this device", what));
}

void RequireCapabilities(const vulkan::Device& device, const shader::Module& module) {
  using enum spv::Capability;
  const VkPhysicalDeviceVulkan12Features& more = device.features12;
  const std::pair<spv::Capability, VkBool32> features[] = {
      {ImageGatherExtended, device.features.shaderImageGatherExtended},
      {SampleRateShading, device.features.sampleRateShading},
      {InterpolationFunction, device.features.sampleRateShading},
      {RuntimeDescriptorArray, more.runtimeDescriptorArray},
      {UniformBufferArrayNonUniformIndexing, more.shaderUniformBufferArrayNonUniformIndexing},
      {StorageBufferArrayNonUniformIndexing, more.shaderStorageBufferArrayNonUniformIndexing},
      {SampledImageArrayNonUniformIndexing, more.shaderSampledImageArrayNonUniformIndexing}};
  const auto declares = [&](spv::Capability capability) {
    const auto is_it = [&](spv::Op op, std::span<const uint32_t> operands) {
      return op == spv::Op::OpCapability && operands[0] == static_cast<uint32_t>(capability);
    };
    return shader::FindInstruction(module.words(), is_it).has_value();
  };
  for (const auto& [capability, is_on] : features) {
    RequireThat(is_on != 0 || !declares(capability),
                fmt::format("SPIR-V's capability {}", static_cast<uint32_t>(capability)));
  }
  // Vulkan's flags are in the order of SPIR-V's capabilities.
  const auto first = static_cast<uint32_t>(GroupNonUniform);
  for (uint32_t n = 0; n <= static_cast<uint32_t>(GroupNonUniformQuad) - first; ++n) {
    const bool is_offered = (device.facts.subgroup_operations >> n & 1) != 0 &&
                            (device.facts.subgroup_stages & vulkan::FlagOf(module.stage())) != 0;
    RequireThat(is_offered || !declares(static_cast<spv::Capability>(first + n)),
                "these subgroup operations in this stage");
  }
}

}  // namespace

uint32_t Job::SubgroupSizeFor(const BoundShader& bound) const {
  const vulkan::DeviceFacts& facts = device.facts;
  const int size = bound.required_wave_size;
  if ((facts.stages_that_choose_size & vulkan::FlagOf(bound.module->stage())) == 0) {
    RequireThat(size == 0 || size == facts.subgroup_size,
                fmt::format("a subgroup size of {}", size));
    return 0;
  }
  RequireThat(size == 0 || (size >= facts.least_subgroup_size && size <= facts.most_subgroup_size),
              fmt::format("a subgroup size of {}", size));
  return size;
}

void Job::RequireFormat(VkFormat format, VkFormatFeatureFlags features,
                        std::string_view use) const {
  VkFormatProperties properties = {};
  if (format != VK_FORMAT_UNDEFINED)
    device.vk.GetPhysicalDeviceFormatProperties(device.physical, format, &properties);
  RequireThat((features & ~properties.optimalTilingFeatures) == 0, use);
}

vulkan::MappedBuffer Job::BufferWith(std::span<const std::byte> bytes) {
  const vulkan::MappedBuffer buffer = objects.MakeBuffer(bytes.size());
  std::ranges::copy(bytes, std::as_writable_bytes(buffer.bytes).begin());
  return buffer;
}

VkImage Job::AddImage(const VkImageCreateInfo& info, VkImageAspectFlags aspects) {
  VkImage image = objects.MakeImage(info);
  new_images_.push_back({.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                         .dstAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                         .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                         .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                         .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                         .image = image,
                         .subresourceRange = {aspects, 0, info.mipLevels, 0, info.arrayLayers}});
  return image;
}

VkDescriptorBufferInfo Job::BufferAt(const BoundShader& bound, Binding binding,
                                     VkDescriptorType type) {
  const shader::BufferBinding* range = At(bound.resources->buffer_bindings, binding);
  if (range == nullptr || range->word_count == 0)
    return {objects.MakeBuffer(0).handle, 0, VK_WHOLE_SIZE};
  const std::span<uint8_t> memory = bound.memory[range->buffer];
  if (!memory.empty() && !shared_.contains(memory.data()))
    shared_[memory.data()] = BufferWith(std::as_bytes(memory));
  const bool is_uniform = type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
  const VkPhysicalDeviceLimits& limits = device.limits;
  const VkDeviceSize offset = VkDeviceSize{range->first_word} * 4;
  const VkDeviceSize bytes = VkDeviceSize{range->word_count} * 4;
  RequireThat(
      offset % (is_uniform ? limits.minUniformBufferOffsetAlignment
                           : limits.minStorageBufferOffsetAlignment) ==
              0 &&
          bytes <= (is_uniform ? limits.maxUniformBufferRange : limits.maxStorageBufferRange),
      "a buffer of this size, or at this offset");
  return {memory.empty()
              ? BufferWith(std::as_bytes(std::span(bound.resources->buffers[range->buffer]))).handle
              : shared_[memory.data()].handle,
          offset, bytes};
}

// The texels have been converted to 32 bits already.
VkImageView Job::ViewOf(const shader::Texture& texture) {
  const bool is_cube = texture.shape == shader::TextureShape::kCube;
  const uint32_t faces = is_cube ? 6 : 1;
  const VkFormat format = vulkan::WideFormat(texture.scalar);
  VkImage image = AddImage({.flags = is_cube ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0U,
                            .format = format,
                            .extent = {texture.levels[0].width, texture.levels[0].height, 1},
                            .mipLevels = static_cast<uint32_t>(texture.levels.size()),
                            .arrayLayers = faces,
                            .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT},
                           VK_IMAGE_ASPECT_COLOR_BIT);
  for (uint32_t n = 0; n < texture.levels.size(); ++n) {
    const shader::TextureLevel& level = texture.levels[n];
    AddTransfer({image,
                 BufferWith(std::as_bytes(std::span(level.texels))),
                 {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, n, 0, faces},
                  .imageExtent = {level.width, level.height, 1}}});
  }
  return objects.MakeView(
      VkImageViewCreateInfo{.image = image,
                            .viewType = is_cube ? VK_IMAGE_VIEW_TYPE_CUBE : VK_IMAGE_VIEW_TYPE_2D,
                            .format = format,
                            .subresourceRange = {.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT}});
}

VkSampler Job::SamplerOf(const shader::Sampler& sampler, shader::Scalar scalar) {
  using shader::Filter;
  using shader::MipFilter;
  // Vulkan always picks a level, and below a half that is the first.
  constexpr float kFirstLevelOnly = 0.25;
  if (sampler.magnify == Filter::kLinear || sampler.minify == Filter::kLinear ||
      sampler.mip == MipFilter::kLinear) {
    RequireFormat(vulkan::WideFormat(shader::Scalar::kFloat),
                  VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT, "filtering 32-bit texels");
  }
  const uint32_t one = scalar == shader::Scalar::kFloat ? std::bit_cast<uint32_t>(1.0F) : 1;
  const std::array<shader::Vec4Bits, 3> borders = {{{}, {0, 0, 0, one}, {one, one, one, one}}};
  const size_t border = std::ranges::find(borders, sampler.border) - borders.begin();
  RequireThat(border < borders.size() ||
                  std::ranges::count(sampler.wrap, shader::Wrap::kClampToBorder) == 0,
              "a border of this colour");
  const float highest = sampler.unnormalized              ? 0
                        : sampler.mip == MipFilter::kNone ? kFirstLevelOnly
                                                          : VK_LOD_CLAMP_NONE;
  return objects.MakeSampler(
      {.magFilter = static_cast<VkFilter>(sampler.magnify),
       .minFilter = static_cast<VkFilter>(sampler.minify),
       .mipmapMode = sampler.mip == MipFilter::kLinear ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                       : VK_SAMPLER_MIPMAP_MODE_NEAREST,
       .addressModeU = kWraps[static_cast<int>(sampler.wrap[0])],
       .addressModeV = kWraps[static_cast<int>(sampler.wrap[1])],
       .mipLodBias = sampler.lod_bias,
       .minLod = std::min(sampler.min_lod, highest),
       .maxLod = std::min(sampler.max_lod, highest),
       .borderColor = static_cast<VkBorderColor>(border % borders.size() * 2 + (one == 1 ? 1 : 0)),
       .unnormalizedCoordinates = sampler.unnormalized});
}

Job::Shader Job::AddShader(const BoundShader& bound) {
  const shader::Module& module = *bound.module;
  RequireCapabilities(device, module);
  Shader result = {module.stage(), WithDemands(module, demands_), SubgroupSizeFor(bound)};
  const std::vector<shader::Resource> resources = vulkan::UsedResources(module);
  const uint32_t set = sets_++;
  for (const vulkan::Slot& slot : vulkan::SlotsOf(resources)) {
    const auto number = static_cast<uint32_t>(slots_.size());
    slots_.push_back({set, number, slot.type, slot.count});
    // What is unbound gets something black, which no shader that is right will read.
    shader::Texture black;
    for (const shader::Resource& resource : resources) {
      if (resource.kind == shader::ResourceKind::kPushConstants || resource.set != slot.set ||
          resource.binding != slot.binding)
        continue;
      vulkan::Redecorate(result.words, resource.variable, spv::Decoration::DescriptorSet, set);
      vulkan::Redecorate(result.words, resource.variable, spv::Decoration::Binding, number);
      if (resource.kind == shader::ResourceKind::kSampler) continue;
      const shader::Type& type = module.type(resource.type);
      black = {{}, type.shape, type.scalar, {{.texels = std::vector<shader::Vec4Bits>(6)}}};
    }
    for (uint32_t element = 0; element < slot.count; ++element) {
      const Binding binding = {slot.set, slot.binding, element};
      Descriptor& descriptor = descriptors_.emplace_back(number, element);
      if (slot.IsBuffer()) {
        descriptor.buffer = BufferAt(bound, binding, slot.type);
        continue;
      }
      const shader::Texture* texture = At(bound.resources->textures, binding);
      const shader::Sampler* sampler = At(bound.resources->samplers, binding);
      if (slot.type != VK_DESCRIPTOR_TYPE_SAMPLER)
        descriptor.image.imageView = ViewOf(texture != nullptr ? *texture : black);
      if (slot.type != VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE)
        descriptor.image.sampler = SamplerOf(sampler ? *sampler : shader::Sampler(), black.scalar);
    }
  }
  // Both stages read the same ones, each as far as its block goes.
  if (bound.resources->push_constants.size() > push_constants_.size())
    push_constants_ = bound.resources->push_constants;
  RequireThat(push_constants_.size() * 4 <= device.limits.maxPushConstantsSize,
              "so many push constants");
  return result;
}

VkPipelineLayout Job::MakeLayout() {
  const auto count = [&](VkDescriptorType type, VkDescriptorType other) {
    return static_cast<uint32_t>(std::ranges::count_if(descriptors_, [&](const Descriptor& each) {
      return slots_[each.slot].type == type || slots_[each.slot].type == other;
    }));
  };
  const VkPhysicalDeviceLimits& limits = device.limits;
  constexpr auto kUniform = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
  constexpr auto kStorage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  constexpr auto kCombined = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
  RequireThat(
      count(kUniform, kUniform) <= limits.maxPerStageDescriptorUniformBuffers &&
          count(kStorage, kStorage) <= limits.maxPerStageDescriptorStorageBuffers &&
          count(VK_DESCRIPTOR_TYPE_SAMPLER, kCombined) <= limits.maxPerStageDescriptorSamplers &&
          count(VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, kCombined) <=
              limits.maxPerStageDescriptorSampledImages,
      "so many descriptors");
  layout_ =
      objects.MakeLayout(slots_, push_constants_.size(), objects.MakePool(descriptors_.size() + 1));
  for (const Descriptor& each : descriptors_)
    objects.Write(layout_, slots_[each.slot], each.element, each.buffer, each.image);
  return layout_.handle;
}

void Job::Run(VkPipelineBindPoint point, VkPipeline pipeline,
              const std::function<void(VkCommandBuffer)>& launch) {
  const vulkan::Api& vk = device.vk;
  device.Submit([&](VkCommandBuffer commands) {
    const auto wait = [&](std::span<const VkImageMemoryBarrier> images) {
      const VkMemoryBarrier all = {
          VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
          VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_HOST_READ_BIT};
      vk.CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                            VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                            &all, 0, nullptr, images.size(), images.data());
    };
    wait(new_images_);
    for (const Transfer& each : transfers_) {
      vk.CmdCopyBufferToImage(commands, each.buffer.handle, each.image, VK_IMAGE_LAYOUT_GENERAL, 1,
                              &each.region);
    }
    wait({});
    objects.Bind(commands, point, pipeline, layout_, push_constants_);
    launch(commands);
    wait({});
    for (const Transfer& each : transfers_) {
      if (!each.comes_back) continue;
      vk.CmdCopyImageToBuffer(commands, each.image, VK_IMAGE_LAYOUT_GENERAL, each.buffer.handle, 1,
                              &each.region);
    }
    wait({});
  });
  for (const auto& [memory, buffer] : shared_) std::ranges::copy(buffer.bytes, memory);
}

}  // namespace wavediff::conform::device
