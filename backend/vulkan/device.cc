#include "backend/vulkan/device.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace wavediff::backend::vulkan {
namespace {

constexpr uint64_t kNanosecondsToRun = 60'000'000'000;

// An extension whose structure of features is one flag. Some are newer than Debian's headers.
struct Extension {
  const char* name;
  uint32_t structure;
};
enum : uint8_t { kUniformFlow, kReconvergence, kQuadControl, kDepthClipControl };
constexpr Extension kExtensions[] = {
    {"VK_KHR_shader_subgroup_uniform_control_flow", 1000323000},
    {"VK_KHR_shader_maximal_reconvergence", 1000434000},
    {"VK_KHR_shader_quad_control", 1000235000},
    {"VK_EXT_depth_clip_control", 1000355000},
    {"VK_KHR_pipeline_executable_properties", 1000269000},
    {"VK_EXT_graphics_pipeline_library", 1000320000},
    {"VK_KHR_pipeline_library", 0},
    {"VK_EXT_shader_subgroup_ballot", 0},
    {"VK_EXT_shader_subgroup_vote", 0},
};

struct OneFeature {
  uint32_t structure = 0;
  void* next = nullptr;
  VkBool32 is_on = VK_FALSE;
};

void* Symbol(const std::string& path, const char* name) {
  void* library = dlopen(path.c_str(), RTLD_NOW);
  void* symbol = library != nullptr ? dlsym(library, name) : nullptr;
  if (symbol == nullptr) throw Error(dlerror());
  return symbol;
}

}  // namespace

PFN_vkGetInstanceProcAddr LoadDriver(const std::string& path) {
  uint32_t version = 5;
  reinterpret_cast<VkResult (*)(uint32_t*)>(
      Symbol(path, "vk_icdNegotiateLoaderICDInterfaceVersion"))(&version);
  return reinterpret_cast<PFN_vkGetInstanceProcAddr>(Symbol(path, "vk_icdGetInstanceProcAddr"));
}

PFN_vkGetInstanceProcAddr LoadLoader() {
  return reinterpret_cast<PFN_vkGetInstanceProcAddr>(
      Symbol("libvulkan.so.1", "vkGetInstanceProcAddr"));
}

Device::Device(PFN_vkGetInstanceProcAddr load, uint32_t index) {
  const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                         .pApplicationName = "wavediff",
                                         .apiVersion = VK_API_VERSION_1_3};
  const VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                     .pApplicationInfo = &application};
  VkInstance instance = nullptr;
  const VkResult result = reinterpret_cast<PFN_vkCreateInstance>(load(nullptr, "vkCreateInstance"))(
      &info, nullptr, &instance);
  if (result == VK_ERROR_INCOMPATIBLE_DRIVER) throw Error("no Vulkan driver is installed");
  Require(result, "vkCreateInstance");
#define WD_LOAD(name) vk.name = reinterpret_cast<PFN_vk##name>(load(instance, "vk" #name));
  WD_INSTANCE_FUNCTIONS(WD_LOAD)
#undef WD_LOAD
  const auto devices = ListOf(physical, vk.EnumeratePhysicalDevices, instance);
  if (devices.empty()) throw Error("it finds no device");
  if (index >= devices.size())
    throw Error(fmt::format("the last device has the number {}", devices.size() - 1));
  physical = devices[index];
  ReadProperties();
  Create();
}

void Device::ReadProperties() {
  VkPhysicalDeviceVulkan13Properties v13 = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES};
  VkPhysicalDeviceVulkan12Properties v12 = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES, .pNext = &v13};
  VkPhysicalDeviceVulkan11Properties v11 = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES, .pNext = &v12};
  VkPhysicalDeviceProperties2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                     .pNext = &v11};
  vk.GetPhysicalDeviceProperties2(physical, &all);
  if (all.properties.apiVersion < VK_API_VERSION_1_3)
    throw Error(fmt::format("{} lacks Vulkan 1.3", &all.properties.deviceName[0]));
  limits = all.properties.limits;
  facts = {.name = all.properties.deviceName,
           .driver = v12.driverInfo,
           .subgroup_size = static_cast<int>(v11.subgroupSize),
           .least_subgroup_size = static_cast<int>(v13.minSubgroupSize),
           .most_subgroup_size = static_cast<int>(v13.maxSubgroupSize),
           .stages_that_choose_size = v13.requiredSubgroupSizeStages,
           .subgroup_stages = v11.subgroupSupportedStages,
           .subgroup_operations = v11.subgroupSupportedOperations};
}

void Device::Create() {
  VkPhysicalDeviceVulkan13Features v13 = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
  features12 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .pNext = &v13};
  VkPhysicalDeviceVulkan11Features v11 = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, .pNext = &features12};
  VkPhysicalDeviceFeatures2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                   .pNext = &v11};
  float_atomics = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_FLOAT_FEATURES_EXT};
  VkPhysicalDeviceShaderAtomicFloat2FeaturesEXT float_extremes = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_FLOAT_2_FEATURES_EXT};
  const auto offered =
      ListOf(VkExtensionProperties(), vk.EnumerateDeviceExtensionProperties, physical, nullptr);
  std::vector<const char*> names;
  const auto enable = [&](const char* name) {
    const bool is_offered = std::ranges::any_of(offered, [&](const VkExtensionProperties& each) {
      return std::string_view(each.extensionName) == name;
    });
    if (is_offered) names.push_back(name);
    return is_offered;
  };
  std::array<OneFeature, std::size(kExtensions)> flags;
  for (size_t i = 0; i < flags.size(); ++i) {
    if (!enable(kExtensions[i].name) || kExtensions[i].structure == 0) continue;
    flags[i] = {kExtensions[i].structure, all.pNext};
    all.pNext = &flags[i];
  }
  if (enable(VK_EXT_SHADER_ATOMIC_FLOAT_EXTENSION_NAME))
    float_atomics.pNext = std::exchange(all.pNext, &float_atomics);
  if (enable(VK_EXT_SHADER_ATOMIC_FLOAT_2_EXTENSION_NAME))
    float_extremes.pNext = std::exchange(all.pNext, &float_extremes);
  vk.GetPhysicalDeviceFeatures2(physical, &all);
  all.features.robustBufferAccess = v13.robustImageAccess = VK_FALSE;
  features = all.features;
  facts.has_uniform_flow = flags[kUniformFlow].is_on != 0;
  facts.has_reconvergence = flags[kReconvergence].is_on != 0 && flags[kQuadControl].is_on != 0;
  facts.has_float_adds = float_atomics.shaderBufferFloat32AtomicAdd != 0;
  facts.has_float_extremes = float_extremes.shaderBufferFloat32AtomicMinMax != 0;
  facts.has_depth_clip_control = flags[kDepthClipControl].is_on != 0;

  const auto families =
      ListOf(VkQueueFamilyProperties(), vk.GetPhysicalDeviceQueueFamilyProperties, physical);
  const auto family = std::ranges::find_if(families, [](const VkQueueFamilyProperties& each) {
    return (~each.queueFlags & (VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT)) == 0;
  });
  if (family == families.end()) throw Error(facts.name + " has no queue for graphics");
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue = {
      .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
      .queueFamilyIndex = static_cast<uint32_t>(family - families.begin()),
      .queueCount = 1,
      .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                   .pNext = &all,
                                   .queueCreateInfoCount = 1,
                                   .pQueueCreateInfos = &queue,
                                   .enabledExtensionCount = static_cast<uint32_t>(names.size()),
                                   .ppEnabledExtensionNames = names.data()};
  Require(vk.CreateDevice(physical, &info, nullptr, &handle), "vkCreateDevice");
  features12.pNext = nullptr;
#define WD_LOAD(name) \
  vk.name = reinterpret_cast<PFN_vk##name>(vk.GetDeviceProcAddr(handle, "vk" #name));
  WD_DEVICE_FUNCTIONS(WD_LOAD)
#undef WD_LOAD

  vk.GetDeviceQueue(handle, queue.queueFamilyIndex, 0, &queue_);
  const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                        .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                        .queueFamilyIndex = queue.queueFamilyIndex};
  VkCommandBufferAllocateInfo buffer = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                        .commandBufferCount = 1};
  Require(vk.CreateCommandPool(handle, &pool, nullptr, &buffer.commandPool), "vkCreateCommandPool");
  Require(vk.AllocateCommandBuffers(handle, &buffer, &commands_), "vkAllocateCommandBuffers");
  const VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
  Require(vk.CreateFence(handle, &fence, nullptr, &fence_), "vkCreateFence");
}

void Device::Submit(const std::function<void(VkCommandBuffer)>& record) const {
  const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  Require(vk.BeginCommandBuffer(commands_, &begin), "vkBeginCommandBuffer");
  record(commands_);
  Require(vk.EndCommandBuffer(commands_), "vkEndCommandBuffer");
  const VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .commandBufferCount = 1,
                               .pCommandBuffers = &commands_};
  Require(vk.QueueSubmit(queue_, 1, &submit, fence_), "vkQueueSubmit");
  Require(vk.WaitForFences(handle, 1, &fence_, VK_TRUE, kNanosecondsToRun), "vkWaitForFences");
  Require(vk.ResetFences(handle, 1, &fence_), "vkResetFences");
}

}  // namespace wavediff::backend::vulkan
