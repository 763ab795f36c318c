// Makes Vulkan's objects, and destroys them together.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "backend/vulkan/device.h"
#include "backend/vulkan/zeroed_memory.h"
#include "shader/interface.h"

namespace wavediff::backend::vulkan {

// One binding of a pipeline layout.
struct Slot {
  uint32_t set = 0;
  uint32_t binding = 0;
  VkDescriptorType type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
  uint32_t count = 1;

  bool IsBuffer() const {
    return type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER || type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  }
  bool IsTexelBuffer() const {
    return type == VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER ||
           type == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;
  }
};

// Variables on one binding share a slot, and a texture and a sampler there make a combined one.
std::vector<Slot> SlotsOf(std::span<const shader::Resource> resources);

struct Layout {
  VkPipelineLayout handle = nullptr;
  std::vector<VkDescriptorSet> sets;
};

struct ShaderStage {
  shader::Stage stage = shader::Stage::kCompute;
  std::span<const uint32_t> words;
  uint32_t subgroup_size = 0;  // 0: the device's own choice.
};

// Each attribute has a binding of its own, with four 32-bit channels for each element.
struct Attribute {
  uint32_t location = 0;
  shader::Scalar scalar = shader::Scalar::kFloat;
  bool per_instance = false;
};

VkFormat WideFormat(shader::Scalar scalar);

struct GraphicsPipeline {
  VkPipelineCreateFlags flags = 0;
  VkGraphicsPipelineLibraryFlagsEXT library_parts = 0;
  std::vector<ShaderStage> stages;
  std::vector<Attribute> attributes;
  VkPrimitiveTopology topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
  VkViewport viewport = {.width = 1, .height = 1, .maxDepth = 1};
  VkExtent2D extent = {1, 1};
  bool negative_one_to_one = false;
  VkPipelineRasterizationStateCreateInfo raster = {.lineWidth = 1};
  VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
  VkPipelineDepthStencilStateCreateInfo depth_stencil = {};
  VkPipelineColorBlendStateCreateInfo blend = {};
  std::vector<VkPipelineColorBlendAttachmentState> blend_by_color;
  std::vector<VkFormat> color_formats;
  VkFormat depth_format = VK_FORMAT_UNDEFINED;
  VkFormat stencil_format = VK_FORMAT_UNDEFINED;
};

struct MappedBuffer {
  VkBuffer handle = nullptr;
  VkDeviceMemory memory = nullptr;
  std::span<uint8_t> bytes;
};

// Its members throw Error.
class Objects {
 public:
  explicit Objects(const Device& device) : device_(device), vk_(device.vk) {}
  Objects(const Objects&) = delete;
  Objects& operator=(const Objects&) = delete;
  ~Objects();

  MappedBuffer MakeBuffer(size_t bytes, VkBufferUsageFlags more_usage = 0);
  // In `memory` if that is given, or else in memory of its own.
  VkImage MakeImage(VkImageCreateInfo info, VkDeviceMemory memory = nullptr, size_t offset = 0);
  VkImageView MakeView(VkImageViewCreateInfo info);
  VkBufferView MakeView(VkBufferViewCreateInfo info);
  VkSampler MakeSampler(VkSamplerCreateInfo info);
  VkDescriptorPool MakePool(uint32_t descriptors_of_each_type);
  Layout MakeLayout(std::span<const Slot> slots, uint32_t push_words, VkDescriptorPool pool,
                    VkPipelineLayoutCreateFlags flags = 0);
  VkPipeline MakePipeline(const ShaderStage& compute, VkPipelineLayout layout,
                          VkPipelineCreateFlags flags = 0);
  VkPipeline MakePipeline(GraphicsPipeline pipeline, VkPipelineLayout layout);
  VkPipeline Link(std::span<const VkPipeline> libraries, VkPipelineLayout layout,
                  VkPipelineCreateFlags flags);

  // Whichever of the three the slot takes.
  void Write(const Layout& layout, const Slot& slot, uint32_t element,
             const VkDescriptorBufferInfo& buffer, const VkDescriptorImageInfo& image,
             VkBufferView texels = nullptr) const;
  void Bind(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipeline pipeline,
            const Layout& layout, std::span<const uint32_t> push_constants) const;

 private:
  using SizeInfo = VkPipelineShaderStageRequiredSubgroupSizeCreateInfo;

  template <typename Handle>
  Handle Keep(Handle handle, void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*),
              const VkAllocationCallbacks* memory = nullptr) {
    destroyers_.emplace_back([=, this] { destroy(device_.handle, handle, memory); });
    return handle;
  }
  template <typename Handle, typename Info>
  Handle Make(VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
              void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*), const Info& info,
              std::string_view call) {
    Handle handle = nullptr;
    Require(create(device_.handle, &info, ZeroedMemory(), &handle), call);
    return Keep(handle, destroy, ZeroedMemory());
  }
  VkDeviceMemory Allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags properties,
                          const void* next = nullptr);
  VkPipelineShaderStageCreateInfo StageInfo(const ShaderStage& stage, SizeInfo& size);
  VkPipeline MakePipeline(const VkGraphicsPipelineCreateInfo& info);

  const Device& device_;
  const Api& vk_;
  std::vector<std::function<void()>> destroyers_;
};

}  // namespace wavediff::backend::vulkan
