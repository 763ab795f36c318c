// One draw or dispatch on a device: its resources go there before it, and come back after it.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "backend/vulkan/objects.h"
#include "conform/device/gpu.h"

namespace wavediff::conform::device {

namespace vulkan = backend::vulkan;

// Its members throw as those of Gpu.
class Job {
 public:
  struct Shader {
    shader::Stage stage = shader::Stage::kCompute;
    std::vector<uint32_t> words;
    uint32_t subgroup_size = 0;
    vulkan::ShaderStage Stage() const { return {stage, words, subgroup_size}; }
  };

  // Texels that are copied to an image, and back if it is an attachment.
  struct Transfer {
    VkImage image = nullptr;
    vulkan::MappedBuffer buffer;
    VkBufferImageCopy region = {};
    bool comes_back = false;
  };

  Job(const vulkan::Device& device, const vulkan::Demands& demands)
      : device(device), objects(device), demands_(demands) {}

  // Each shader gets a descriptor set of its own, since OpenGL's stages number their bindings
  // alike.
  Shader AddShader(const BoundShader& bound);
  // After the last shader.
  VkPipelineLayout MakeLayout();

  vulkan::MappedBuffer BufferWith(std::span<const std::byte> bytes);
  // Its layout is the general one throughout.
  VkImage AddImage(const VkImageCreateInfo& info, VkImageAspectFlags aspects);
  void AddTransfer(const Transfer& transfer) { transfers_.push_back(transfer); }
  void RequireFormat(VkFormat format, VkFormatFeatureFlags features, std::string_view use) const;

  void Run(VkPipelineBindPoint point, VkPipeline pipeline,
           const std::function<void(VkCommandBuffer)>& launch);

  const vulkan::Device& device;
  vulkan::Objects objects;

 private:
  struct Descriptor {
    size_t slot = 0;
    uint32_t element = 0;
    VkDescriptorBufferInfo buffer = {};
    VkDescriptorImageInfo image = {.imageLayout = VK_IMAGE_LAYOUT_GENERAL};
  };

  uint32_t SubgroupSizeFor(const BoundShader& bound) const;
  VkDescriptorBufferInfo BufferAt(const BoundShader& bound, shader::Binding binding,
                                  VkDescriptorType type);
  VkImageView ViewOf(const shader::Texture& texture);
  VkSampler SamplerOf(const shader::Sampler& sampler, shader::Scalar scalar);

  vulkan::Demands demands_;
  uint32_t sets_ = 0;
  std::vector<vulkan::Slot> slots_;
  std::vector<Descriptor> descriptors_;
  std::vector<uint32_t> push_constants_;
  vulkan::Layout layout_;
  std::map<uint8_t*, vulkan::MappedBuffer> shared_;  // By the memory that they stand for.
  std::vector<VkImageMemoryBarrier> new_images_;
  std::vector<Transfer> transfers_;
};

}  // namespace wavediff::conform::device
