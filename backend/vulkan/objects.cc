#include "backend/vulkan/objects.h"

#include <algorithm>
#include <ranges>

#include "backend/vulkan/spirv_edits.h"
#include "base/errors.h"

namespace wavediff::backend::vulkan {
namespace {

constexpr uint32_t kMostSets = 32;
constexpr VkDescriptorType kTypes[] = {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
                                       VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                       VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                       VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
                                       VK_DESCRIPTOR_TYPE_SAMPLER,
                                       VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT,
                                       VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
                                       VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER,
                                       VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER};

std::optional<VkDescriptorType> TypeOf(shader::ResourceKind kind) {
  switch (kind) {
    case shader::ResourceKind::kUniformBuffer: return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    case shader::ResourceKind::kStorageBuffer: return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    case shader::ResourceKind::kCombinedSampler: return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    case shader::ResourceKind::kTexture: return VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
    case shader::ResourceKind::kSampler: return VK_DESCRIPTOR_TYPE_SAMPLER;
    case shader::ResourceKind::kInputAttachment: return VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT;
    case shader::ResourceKind::kStorageImage: return VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    case shader::ResourceKind::kUniformTexels: return VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
    case shader::ResourceKind::kStorageTexels: return VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;
    case shader::ResourceKind::kAddressed:
    case shader::ResourceKind::kPushConstants: break;
  }
  return std::nullopt;
}

// A driver may do anything with a module that needs a feature which it does not offer.
void RequireFeatures(const Device& device, std::span<const uint32_t> words) {
  using enum spv::Capability;
  const VkPhysicalDeviceVulkan12Features& v12 = device.features12;
  const std::tuple<spv::Capability, VkBool32, std::string_view> needs[] = {
      {Float16, v12.shaderFloat16, "shaderFloat16"},
      {Float64, device.features.shaderFloat64, "shaderFloat64"},
      {Int8, v12.shaderInt8, "shaderInt8"},
      {Int16, device.features.shaderInt16, "shaderInt16"},
      {Int64, device.features.shaderInt64, "shaderInt64"},
      {Int64Atomics, v12.shaderBufferInt64Atomics, "shaderBufferInt64Atomics"},
      {AtomicFloat32AddEXT, device.float_atomics.shaderBufferFloat32AtomicAdd,
       "shaderBufferFloat32AtomicAdd"},
      {AtomicFloat32MinMaxEXT, static_cast<VkBool32>(device.facts.has_float_extremes),
       "shaderBufferFloat32AtomicMinMax"},
      {AtomicFloat64AddEXT, device.float_atomics.shaderBufferFloat64AtomicAdd,
       "shaderBufferFloat64AtomicAdd"}};
  shader::FindInstruction(words, [&](spv::Op op, std::span<const uint32_t> operands) {
    if (op != spv::Op::OpCapability) return true;
    for (const auto& [capability, is_offered, name] : needs) {
      if (operands[0] == static_cast<uint32_t>(capability) && is_offered == VK_FALSE)
        throw base::Unsupported(std::string(name) + ", which the driver does not offer here");
    }
    return false;
  });
}

uint32_t Count(const auto& items) { return static_cast<uint32_t>(items.size()); }

}  // namespace

std::vector<Slot> SlotsOf(std::span<const shader::Resource> resources) {
  std::vector<Slot> slots;
  for (const shader::Resource& resource : resources) {
    const std::optional<VkDescriptorType> type = TypeOf(resource.kind);
    if (!type) continue;
    const auto shared = std::ranges::find_if(slots, [&](const Slot& slot) {
      return slot.set == resource.set && slot.binding == resource.binding;
    });
    if (shared == slots.end()) {
      slots.push_back({resource.set, resource.binding, *type, resource.count});
      continue;
    }
    shared->count = std::max(shared->count, resource.count);
    if (shared->type != *type) shared->type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
  }
  return slots;
}

VkFormat WideFormat(shader::Scalar scalar) {
  return scalar == shader::Scalar::kFloat ? VK_FORMAT_R32G32B32A32_SFLOAT
         : scalar == shader::Scalar::kInt ? VK_FORMAT_R32G32B32A32_SINT
                                          : VK_FORMAT_R32G32B32A32_UINT;
}

Objects::~Objects() {
  for (const std::function<void()>& destroy : std::views::reverse(destroyers_)) destroy();
}

VkDeviceMemory Objects::Allocate(const VkMemoryRequirements& needs,
                                 VkMemoryPropertyFlags properties, const void* next) {
  VkPhysicalDeviceMemoryProperties all = {};
  vk_.GetPhysicalDeviceMemoryProperties(device_.physical, &all);
  for (uint32_t i = 0; i < all.memoryTypeCount; ++i) {
    if ((needs.memoryTypeBits >> i & 1) == 0 ||
        (properties & ~all.memoryTypes[i].propertyFlags) != 0)
      continue;
    return Make(vk_.AllocateMemory, vk_.FreeMemory,
                {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, next, needs.size, i}, "vkAllocateMemory");
  }
  throw Error("the device has no memory of the kind that is needed");
}

MappedBuffer Objects::MakeBuffer(size_t bytes, VkBufferUsageFlags more_usage) {
  constexpr VkBufferUsageFlags kUsage =
      VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
      VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
      VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT;
  MappedBuffer buffer = {.handle = Make(vk_.CreateBuffer, vk_.DestroyBuffer,
                                        {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                         .size = (bytes / 16 + 1) * 16,
                                         .usage = kUsage | more_usage},
                                        "vkCreateBuffer")};
  VkMemoryRequirements needs = {};
  vk_.GetBufferMemoryRequirements(device_.handle, buffer.handle, &needs);
  const VkMemoryAllocateFlagsInfo address = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                             .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  buffer.memory =
      Allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
               (more_usage & VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT) != 0 ? &address : nullptr);
  Require(vk_.BindBufferMemory(device_.handle, buffer.handle, buffer.memory, 0),
          "vkBindBufferMemory");
  void* mapped = nullptr;
  Require(vk_.MapMemory(device_.handle, buffer.memory, 0, VK_WHOLE_SIZE, 0, &mapped),
          "vkMapMemory");
  buffer.bytes = {static_cast<uint8_t*>(mapped), bytes};
  return buffer;
}

VkImage Objects::MakeImage(VkImageCreateInfo info, VkDeviceMemory memory, size_t offset) {
  info.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO;
  info.imageType = VK_IMAGE_TYPE_2D;
  info.samples = VK_SAMPLE_COUNT_1_BIT;
  VkImage image = Make(vk_.CreateImage, vk_.DestroyImage, info, "vkCreateImage");
  VkMemoryRequirements needs = {};
  vk_.GetImageMemoryRequirements(device_.handle, image, &needs);
  if (memory == nullptr) memory = Allocate(needs, 0);
  Require(vk_.BindImageMemory(device_.handle, image, memory, offset), "vkBindImageMemory");
  return image;
}

VkImageView Objects::MakeView(VkImageViewCreateInfo info) {
  info.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO;
  info.subresourceRange.levelCount = VK_REMAINING_MIP_LEVELS;
  info.subresourceRange.layerCount = VK_REMAINING_ARRAY_LAYERS;
  return Make(vk_.CreateImageView, vk_.DestroyImageView, info, "vkCreateImageView");
}

VkBufferView Objects::MakeView(VkBufferViewCreateInfo info) {
  info.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO;
  return Make(vk_.CreateBufferView, vk_.DestroyBufferView, info, "vkCreateBufferView");
}

VkSampler Objects::MakeSampler(VkSamplerCreateInfo info) {
  info.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO;
  return Make(vk_.CreateSampler, vk_.DestroySampler, info, "vkCreateSampler");
}

VkDescriptorPool Objects::MakePool(uint32_t descriptors_of_each_type) {
  std::vector<VkDescriptorPoolSize> sizes;
  for (const VkDescriptorType type : kTypes) sizes.push_back({type, descriptors_of_each_type});
  return Make(vk_.CreateDescriptorPool, vk_.DestroyDescriptorPool,
              {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
               .maxSets = kMostSets,
               .poolSizeCount = Count(sizes),
               .pPoolSizes = sizes.data()},
              "vkCreateDescriptorPool");
}

Layout Objects::MakeLayout(std::span<const Slot> slots, uint32_t push_words, VkDescriptorPool pool,
                           VkPipelineLayoutCreateFlags flags) {
  std::vector<std::vector<VkDescriptorSetLayoutBinding>> bindings;
  for (const Slot& slot : slots) {
    bindings.resize(std::max<size_t>(bindings.size(), slot.set + 1));
    bindings[slot.set].push_back(
        {slot.binding, slot.type, slot.count, VK_SHADER_STAGE_ALL, nullptr});
  }
  std::vector<VkDescriptorSetLayout> layouts;
  layouts.reserve(bindings.size());
  for (const std::vector<VkDescriptorSetLayoutBinding>& set : bindings) {
    layouts.push_back(Make(vk_.CreateDescriptorSetLayout, vk_.DestroyDescriptorSetLayout,
                           {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                            .bindingCount = Count(set),
                            .pBindings = set.data()},
                           "vkCreateDescriptorSetLayout"));
  }
  const VkPushConstantRange range = {VK_SHADER_STAGE_ALL, 0, push_words * 4};
  Layout layout = {.handle = Make(vk_.CreatePipelineLayout, vk_.DestroyPipelineLayout,
                                  {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                   .flags = flags,
                                   .setLayoutCount = Count(layouts),
                                   .pSetLayouts = layouts.data(),
                                   .pushConstantRangeCount = push_words != 0 ? 1U : 0U,
                                   .pPushConstantRanges = &range},
                                  "vkCreatePipelineLayout"),
                   .sets = std::vector<VkDescriptorSet>(layouts.size())};
  if (layouts.empty()) return layout;
  const VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr,
                                            pool, Count(layouts), layouts.data()};
  Require(vk_.AllocateDescriptorSets(device_.handle, &info, layout.sets.data()),
          "vkAllocateDescriptorSets");
  return layout;
}

VkPipelineShaderStageCreateInfo Objects::StageInfo(const ShaderStage& stage, SizeInfo& size) {
  RequireFeatures(device_, stage.words);
  size = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO,
          .requiredSubgroupSize = stage.subgroup_size};
  return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
          .pNext = stage.subgroup_size != 0 ? &size : nullptr,
          .stage = FlagOf(stage.stage),
          .module = Make(vk_.CreateShaderModule, vk_.DestroyShaderModule,
                         {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                          .codeSize = stage.words.size_bytes(),
                          .pCode = stage.words.data()},
                         "vkCreateShaderModule"),
          .pName = EntryName(stage.words)};
}

VkPipeline Objects::MakePipeline(const ShaderStage& compute, VkPipelineLayout layout,
                                 VkPipelineCreateFlags flags) {
  SizeInfo size;
  const VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                            .flags = flags,
                                            .stage = StageInfo(compute, size),
                                            .layout = layout};
  VkPipeline pipeline = nullptr;
  Require(vk_.CreateComputePipelines(device_.handle, nullptr, 1, &info, nullptr, &pipeline),
          "vkCreateComputePipelines");
  return Keep(pipeline, vk_.DestroyPipeline);
}

VkPipeline Objects::MakePipeline(const VkGraphicsPipelineCreateInfo& info) {
  VkPipeline pipeline = nullptr;
  Require(vk_.CreateGraphicsPipelines(device_.handle, nullptr, 1, &info, nullptr, &pipeline),
          "vkCreateGraphicsPipelines");
  return Keep(pipeline, vk_.DestroyPipeline);
}

VkPipeline Objects::MakePipeline(GraphicsPipeline pipeline, VkPipelineLayout layout) {
  std::vector<SizeInfo> sizes(pipeline.stages.size());
  std::vector<VkPipelineShaderStageCreateInfo> stages(sizes.size());
  for (size_t i = 0; i < stages.size(); ++i) stages[i] = StageInfo(pipeline.stages[i], sizes[i]);
  std::vector<VkVertexInputBindingDescription> bindings;
  std::vector<VkVertexInputAttributeDescription> attributes;
  for (const auto& [location, scalar, per_instance] : pipeline.attributes) {
    attributes.push_back({location, Count(bindings), WideFormat(scalar), 0});
    bindings.push_back(
        {Count(bindings), 16,
         per_instance ? VK_VERTEX_INPUT_RATE_INSTANCE : VK_VERTEX_INPUT_RATE_VERTEX});
  }
  const VkPipelineVertexInputStateCreateInfo input = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      .vertexBindingDescriptionCount = Count(bindings),
      .pVertexBindingDescriptions = bindings.data(),
      .vertexAttributeDescriptionCount = Count(attributes),
      .pVertexAttributeDescriptions = attributes.data()};
  const VkPipelineInputAssemblyStateCreateInfo assembly = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = pipeline.topology};
  const VkPipelineViewportDepthClipControlCreateInfoEXT clip = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_DEPTH_CLIP_CONTROL_CREATE_INFO_EXT,
      .negativeOneToOne = VK_TRUE};
  const VkRect2D scissor = {.extent = pipeline.extent};
  const VkPipelineViewportStateCreateInfo viewport = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
      .pNext = pipeline.negative_one_to_one ? &clip : nullptr,
      .viewportCount = 1,
      .pViewports = &pipeline.viewport,
      .scissorCount = 1,
      .pScissors = &scissor};
  const VkPipelineMultisampleStateCreateInfo samples = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = pipeline.samples};
  pipeline.raster.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO;
  pipeline.depth_stencil.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO;
  pipeline.blend.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO;
  pipeline.blend.attachmentCount = Count(pipeline.blend_by_color);
  pipeline.blend.pAttachments = pipeline.blend_by_color.data();
  VkGraphicsPipelineLibraryCreateInfoEXT library = {
      .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT,
      .flags = pipeline.library_parts};
  const VkPipelineRenderingCreateInfo rendering = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
      .pNext = library.flags != 0 ? &library : nullptr,
      .colorAttachmentCount = Count(pipeline.color_formats),
      .pColorAttachmentFormats = pipeline.color_formats.data(),
      .depthAttachmentFormat = pipeline.depth_format,
      .stencilAttachmentFormat = pipeline.stencil_format};
  if (library.flags != 0) pipeline.flags |= VK_PIPELINE_CREATE_LIBRARY_BIT_KHR;
  return MakePipeline({.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                       .pNext = &rendering,
                       .flags = pipeline.flags,
                       .stageCount = Count(stages),
                       .pStages = stages.data(),
                       .pVertexInputState = &input,
                       .pInputAssemblyState = &assembly,
                       .pViewportState = &viewport,
                       .pRasterizationState = &pipeline.raster,
                       .pMultisampleState = &samples,
                       .pDepthStencilState = &pipeline.depth_stencil,
                       .pColorBlendState = &pipeline.blend,
                       .layout = layout});
}

VkPipeline Objects::Link(std::span<const VkPipeline> libraries, VkPipelineLayout layout,
                         VkPipelineCreateFlags flags) {
  const VkPipelineLibraryCreateInfoKHR parts = {VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR,
                                                nullptr, Count(libraries), libraries.data()};
  return MakePipeline({.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                       .pNext = &parts,
                       .flags = flags,
                       .layout = layout});
}

void Objects::Write(const Layout& layout, const Slot& slot, uint32_t element,
                    const VkDescriptorBufferInfo& buffer, const VkDescriptorImageInfo& image,
                    VkBufferView texels) const {
  const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                      .dstSet = layout.sets[slot.set],
                                      .dstBinding = slot.binding,
                                      .dstArrayElement = element,
                                      .descriptorCount = 1,
                                      .descriptorType = slot.type,
                                      .pImageInfo = &image,
                                      .pBufferInfo = &buffer,
                                      .pTexelBufferView = &texels};
  vk_.UpdateDescriptorSets(device_.handle, 1, &write, 0, nullptr);
}

void Objects::Bind(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipeline pipeline,
                   const Layout& layout, std::span<const uint32_t> push_constants) const {
  vk_.CmdBindPipeline(commands, point, pipeline);
  if (!layout.sets.empty()) {
    vk_.CmdBindDescriptorSets(commands, point, layout.handle, 0, Count(layout.sets),
                              layout.sets.data(), 0, nullptr);
  }
  if (!push_constants.empty()) {
    vk_.CmdPushConstants(commands, layout.handle, VK_SHADER_STAGE_ALL, 0,
                         push_constants.size_bytes(), push_constants.data());
  }
}

}  // namespace wavediff::backend::vulkan
