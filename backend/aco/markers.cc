#include "backend/aco/markers.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"

namespace wavediff::backend::aco {
namespace {

using isa::DescriptorKind;
using isa::Source;

constexpr uint32_t kFirstPushConstant = 0xa5c00001;
// Buffers and images are told by their addresses. Samplers all have this bias, and are told by
// their least level of detail.
constexpr uint64_t kStride = 4096;
constexpr uint64_t kImagesStart = Markers::kMostDescriptors * kStride;
constexpr uint32_t kBias = 0x550;
constexpr float kLodUnit = 256;
constexpr size_t kMostWordsForEach = 64;  // Descriptor, with its padding.

size_t Add(std::vector<isa::Bound>& all, const isa::Bound& bound) {
  if (all.size() == Markers::kMostDescriptors)
    throw base::Unsupported(fmt::format("more than {} descriptors of a kind", all.size()));
  all.push_back(bound);
  return all.size() - 1;
}

}  // namespace

Markers::Markers(const vulkan::Device& device, Kernel& kernel) : device_(device), objects_(device) {
  // The first pool may lie at address 0, and then a pointer into it would look like a small number.
  objects_.MakePool(kMostDescriptors);
  pool_ = objects_.MakePool(kMostDescriptors);
  pool_memory_ = kernel.MemoryAt(kernel.last_mapped());
  memory_ = objects_.MakeBuffer(2 * kImagesStart, VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT |
                                                      VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT |
                                                      VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT);
  const VkBufferDeviceAddressInfo info = {VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr,
                                          memory_.handle};
  address_ = device.vk.GetBufferDeviceAddress(device.handle, &info) & kAddressMask;
}

void Markers::Reset() {
  device_.vk.ResetDescriptorPool(device_.handle, pool_, 0);
  // An old marker in the padding of a new set would be taken for a new one.
  const size_t used = (buffers_.size() + images_.size() + samplers_.size()) * kMostWordsForEach;
  std::ranges::fill(pool_memory_.first(std::min(used, pool_memory_.size())), 0);
  push_constants_.clear();
  buffers_.clear();
  images_.clear();
  samplers_.clear();
}

VkDeviceSize Markers::MarkBuffer(const isa::Bound& bound) { return Add(buffers_, bound) * kStride; }

// No code depends on the shape or format of an image, and nothing ever reads it.
VkImageView Markers::MarkImage(const isa::Bound& bound) {
  const size_t number = Add(images_, bound);
  if (number < views_.size()) return views_[number];
  const VkFormat format = vulkan::WideFormat(shader::Scalar::kFloat);
  VkImage image =
      objects_.MakeImage({.format = format,
                          .extent = {1, 1, 1},
                          .mipLevels = 1,
                          .arrayLayers = 1,
                          .tiling = VK_IMAGE_TILING_LINEAR,
                          .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT |
                                   VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT},
                         memory_.memory, kImagesStart + number * kStride);
  return views_.emplace_back(objects_.MakeView(
      VkImageViewCreateInfo{.image = image,
                            .viewType = VK_IMAGE_VIEW_TYPE_2D,
                            .format = format,
                            .subresourceRange = {.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT}}));
}

VkSampler Markers::MarkSampler(const isa::Bound& bound) {
  const size_t number = Add(samplers_, bound);
  if (number < sampler_objects_.size()) return sampler_objects_[number];
  return sampler_objects_.emplace_back(objects_.MakeSampler(
      {.mipLodBias = kBias / kLodUnit, .minLod = number / kLodUnit, .maxLod = VK_LOD_CLAMP_NONE}));
}

vulkan::Layout Markers::MakeLayout(vulkan::Objects& objects, std::span<const vulkan::Slot> slots,
                                   uint32_t push_words) {
  for (uint32_t i = 0; i < push_words; ++i) push_constants_.push_back(kFirstPushConstant + 2 * i);
  struct Write {
    const vulkan::Slot* slot;
    uint32_t element;
    VkDescriptorBufferInfo buffer = {};
    VkDescriptorImageInfo image = {.imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    VkBufferView texels = nullptr;
  };
  std::vector<Write> writes;
  for (const vulkan::Slot& slot : slots) {
    for (uint32_t element = 0; element < slot.count; ++element) {
      const auto as = [&](DescriptorKind kind) {
        return isa::Bound{kind, slot.set, slot.binding, element};
      };
      Write& write = writes.emplace_back(&slot, element);
      if (slot.IsBuffer()) {
        write.buffer = {memory_.handle, MarkBuffer(as(DescriptorKind::kBuffer)), kStride};
        continue;
      }
      if (slot.IsTexelBuffer()) {
        write.texels = objects.MakeView(
            VkBufferViewCreateInfo{.buffer = memory_.handle,
                                   .format = vulkan::WideFormat(shader::Scalar::kFloat),
                                   .offset = MarkBuffer(as(DescriptorKind::kTexels)),
                                   .range = kStride});
        continue;
      }
      if (slot.type != VK_DESCRIPTOR_TYPE_SAMPLER)
        write.image.imageView = MarkImage(as(DescriptorKind::kImage));
      if (slot.type == VK_DESCRIPTOR_TYPE_SAMPLER ||
          slot.type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER)
        write.image.sampler = MarkSampler(as(DescriptorKind::kSampler));
    }
  }
  vulkan::Layout layout = objects.MakeLayout(slots, push_words, pool_,
                                             VK_PIPELINE_LAYOUT_CREATE_INDEPENDENT_SETS_BIT_EXT);
  for (const Write& write : writes)
    objects.Write(layout, *write.slot, write.element, write.buffer, write.image, write.texels);
  return layout;
}

void Markers::BindAttributes(VkCommandBuffer commands,
                             std::span<const vulkan::Attribute> attributes) {
  for (uint32_t i = 0; i < attributes.size(); ++i) {
    const VkDeviceSize offset = MarkBuffer({DescriptorKind::kAttribute, 0, attributes[i].location});
    device_.vk.CmdBindVertexBuffers(commands, i, 1, &memory_.handle, &offset);
  }
}

std::optional<isa::Words> Markers::Recognise(std::span<const uint32_t> words) const {
  const auto at = [&](const std::vector<isa::Bound>& all, uint64_t offset, uint32_t count) {
    return offset % kStride == 0 && offset / kStride < all.size() && words.size() >= count
               ? std::optional(isa::Words{Source::kDescriptor, count, all[offset / kStride]})
               : std::nullopt;
  };
  if (words.size() >= 4) {
    const uint64_t buffer = (words[0] | uint64_t{words[1]} << 32) & kAddressMask;
    const uint64_t image = uint64_t{words[0]} << 8 | uint64_t{words[1] & 0xff} << 40;
    if (const auto found = at(buffers_, buffer - address_, 4)) return found;
    if (const auto found = at(images_, image - address_ - kImagesStart, 8)) return found;
    if ((words[2] & 0x3fff) == kBias) {
      if (const auto found = at(samplers_, (words[1] & 0xfff) * kStride, 4)) return found;
    }
  }
  const uint32_t word = words[0];
  if (const uint32_t n = (word - kFirstPushConstant) / 2;
      word % 2 == 1 && n < push_constants_.size())
    return isa::Words{Source::kContents, 1, {DescriptorKind::kPushConstants}, n};
  if (const auto* axis = std::ranges::find(kWorkgroups, word); axis != kWorkgroups.end())
    return isa::Words{
        Source::kWorkgroupCount, 1, {}, static_cast<uint32_t>(axis - &kWorkgroups[0])};
  if (word == kBaseVertex) return isa::Words{Source::kBaseVertex};
  if (word == kBaseInstance) return isa::Words{Source::kBaseInstance};
  return std::nullopt;
}

}  // namespace wavediff::backend::aco
