// One Vulkan 1.3 device, with every feature that it offers but robust access.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "backend/vulkan/api.h"
#include "shader/stage.h"

namespace wavediff::backend::vulkan {

// What a process without the device needs to know of it.
struct DeviceFacts {
  std::string name;
  std::string driver;  // With its version, such as "Mesa 25.0.7".
  int subgroup_size = 0;
  int least_subgroup_size = 0;
  int most_subgroup_size = 0;
  VkShaderStageFlags stages_that_choose_size = 0;
  VkShaderStageFlags subgroup_stages = 0;
  VkSubgroupFeatureFlags subgroup_operations = 0;
  bool has_uniform_flow = false;   // VK_KHR_shader_subgroup_uniform_control_flow
  bool has_reconvergence = false;  // VK_KHR_shader_maximal_reconvergence and _quad_control
  bool has_depth_clip_control = false;
  bool has_float_adds = false;  // Atomics on 32-bit floats in buffers.
  bool has_float_extremes = false;

  void Fields(auto& visit) {
    visit(name, driver, subgroup_size, least_subgroup_size, most_subgroup_size,
          stages_that_choose_size, subgroup_stages, subgroup_operations, has_uniform_flow,
          has_reconvergence, has_depth_clip_control, has_float_adds, has_float_extremes);
  }
};

constexpr VkShaderStageFlagBits FlagOf(shader::Stage stage) {
  return stage == shader::Stage::kFragment ? VK_SHADER_STAGE_FRAGMENT_BIT
         : stage == shader::Stage::kVertex ? VK_SHADER_STAGE_VERTEX_BIT
                                           : VK_SHADER_STAGE_COMPUTE_BIT;
}

// These throw Error. The first is for a driver's own library, with no loader in between.
PFN_vkGetInstanceProcAddr LoadDriver(const std::string& path);
PFN_vkGetInstanceProcAddr LoadLoader();

// It lasts as long as its process, which is a worker.
class Device {
 public:
  // Throws Error.
  Device(PFN_vkGetInstanceProcAddr load, uint32_t index);

  // Records commands, runs them and waits. Throws Error.
  void Submit(const std::function<void(VkCommandBuffer)>& record) const;

  Api vk;
  VkPhysicalDevice physical = nullptr;
  VkDevice handle = nullptr;
  DeviceFacts facts;
  VkPhysicalDeviceLimits limits = {};
  VkPhysicalDeviceFeatures features = {};
  VkPhysicalDeviceVulkan12Features features12 = {};
  VkPhysicalDeviceShaderAtomicFloatFeaturesEXT float_atomics = {};

 private:
  void ReadProperties();
  void Create();

  VkQueue queue_ = nullptr;
  VkCommandBuffer commands_ = nullptr;
  VkFence fence_ = nullptr;
};

}  // namespace wavediff::backend::vulkan
