// The driver decides where in registers and memory each resource goes. To find out, it is given
// resources and values that can be told again wherever they turn up.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "backend/aco/kernel.h"
#include "backend/vulkan/objects.h"
#include "isa/setup.h"

namespace wavediff::backend::aco {

class Markers {
 public:
  // All are odd, and so no pointer.
  static constexpr std::array<uint32_t, 3> kWorkgroups = {0xfff1, 0xfff3, 0xfff5};
  static constexpr uint32_t kBaseVertex = 0x25e00001;
  static constexpr uint32_t kBaseInstance = 0x25e00003;
  static constexpr uint32_t kMostDescriptors = 2048;  // Of each kind.

  Markers(const vulkan::Device& device, Kernel& kernel);

  // Forgets what the markers stood for, and frees the descriptor sets.
  void Reset();
  // Throws base::Unsupported for too many descriptors.
  vulkan::Layout MakeLayout(vulkan::Objects& objects, std::span<const vulkan::Slot> slots,
                            uint32_t push_words);
  std::span<const uint32_t> push_constants() const { return push_constants_; }
  void BindAttributes(VkCommandBuffer commands, std::span<const vulkan::Attribute> attributes);

  // What the first of the words, or the first few, stand for.
  std::optional<isa::Words> Recognise(std::span<const uint32_t> words) const;

 private:
  VkDeviceSize MarkBuffer(const isa::Bound& bound);
  VkImageView MarkImage(const isa::Bound& bound);
  VkSampler MarkSampler(const isa::Bound& bound);

  const vulkan::Device& device_;
  vulkan::Objects objects_;
  VkDescriptorPool pool_ = nullptr;
  std::span<uint32_t> pool_memory_;
  vulkan::MappedBuffer memory_;  // The buffers, and after them the images.
  uint64_t address_ = 0;
  std::vector<VkImageView> views_;
  std::vector<VkSampler> sampler_objects_;

  std::vector<uint32_t> push_constants_;
  std::vector<isa::Bound> buffers_;  // These three by the number of the marker.
  std::vector<isa::Bound> images_;
  std::vector<isa::Bound> samplers_;
};

}  // namespace wavediff::backend::aco
