// The Vulkan functions that wavediff calls. They are looked up at run time, so that the command
// needs no loader until it is asked for a device.
#pragma once

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// clang-format off
#define WD_INSTANCE_FUNCTIONS(X) \
  X(CreateDevice) X(EnumerateDeviceExtensionProperties) \
  X(EnumeratePhysicalDevices) X(GetDeviceProcAddr) \
  X(GetPhysicalDeviceFeatures2) X(GetPhysicalDeviceFormatProperties) \
  X(GetPhysicalDeviceMemoryProperties) X(GetPhysicalDeviceProperties2) \
  X(GetPhysicalDeviceQueueFamilyProperties)

#define WD_DEVICE_FUNCTIONS(X) \
  X(AllocateCommandBuffers) X(AllocateDescriptorSets) \
  X(AllocateMemory) X(BeginCommandBuffer) \
  X(BindBufferMemory) X(BindImageMemory) \
  X(CmdBeginRendering) X(CmdBindDescriptorSets) \
  X(CmdBindIndexBuffer) X(CmdBindPipeline) \
  X(CmdBindVertexBuffers) X(CmdCopyBufferToImage) \
  X(CmdCopyImageToBuffer) X(CmdDispatch) \
  X(CmdDraw) X(CmdDrawIndexed) \
  X(CmdEndRendering) X(CmdPipelineBarrier) \
  X(CmdPushConstants) X(CreateBuffer) \
  X(CreateBufferView) X(DestroyBufferView) \
  X(CreateCommandPool) X(CreateComputePipelines) \
  X(CreateDescriptorPool) X(CreateDescriptorSetLayout) \
  X(CreateFence) X(CreateGraphicsPipelines) \
  X(CreateImage) X(CreateImageView) \
  X(CreatePipelineLayout) X(CreateSampler) \
  X(CreateShaderModule) X(DestroyBuffer) \
  X(DestroyDescriptorPool) X(DestroyDescriptorSetLayout) \
  X(DestroyImage) X(DestroyImageView) \
  X(DestroyPipeline) X(DestroyPipelineLayout) \
  X(DestroySampler) X(DestroyShaderModule) \
  X(EndCommandBuffer) X(FreeMemory) \
  X(GetBufferDeviceAddress) X(GetBufferMemoryRequirements) \
  X(GetDeviceQueue) X(GetImageMemoryRequirements) \
  X(GetPipelineExecutablePropertiesKHR) X(GetPipelineExecutableStatisticsKHR) \
  X(MapMemory) X(QueueSubmit) \
  X(ResetDescriptorPool) X(ResetFences) \
  X(UpdateDescriptorSets) X(WaitForFences)
// clang-format on

namespace wavediff::backend::vulkan {

struct Api {
#define WD_DECLARE(name) PFN_vk##name name = nullptr;
  WD_INSTANCE_FUNCTIONS(WD_DECLARE)
  WD_DEVICE_FUNCTIONS(WD_DECLARE)
#undef WD_DECLARE
};

// A driver cannot be loaded, or a call to it failed.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline void Require(VkResult result, std::string_view call) {
  if (result == VK_SUCCESS) return;
  throw Error(std::string(call) + " failed with VkResult " + std::to_string(result));
}

// For a function that is called once for the count, and again for the items.
template <typename Item, typename Function, typename... Arguments>
std::vector<Item> ListOf(Item blank, Function function, Arguments... arguments) {
  uint32_t count = 0;
  function(arguments..., &count, nullptr);
  std::vector<Item> items(count, blank);
  function(arguments..., &count, items.data());
  return items;
}

}  // namespace wavediff::backend::vulkan
