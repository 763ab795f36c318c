// Buffer, image and sampler descriptors, in the hardware's bit layouts.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "isa/chip.h"
#include "isa/gcn/instruction.h"
#include "shader/inputs.h"

namespace wavediff::oracle::amdgpu {

// Data formats whose channels are whole dwords, and that so need no conversion.
inline constexpr uint32_t kFormatInvalid = 0;
inline constexpr uint32_t kFormat32 = 4;
inline constexpr uint32_t kFormat32x2 = 11;
inline constexpr uint32_t kFormat32x3 = 13;
inline constexpr uint32_t kFormat32x4 = 14;
inline constexpr uint32_t kFormatOther = 15;
inline constexpr uint32_t kNumberUint = 4;
inline constexpr uint32_t kNumberSint = 5;
inline constexpr uint32_t kNumberFloat = 7;
// Three bits for each channel: 0 gives zero, 1 gives one, and 4 to 7 give x to w.
inline constexpr uint32_t kSelectXyzw = 4 | 5 << 3 | 6 << 6 | 7 << 9;

// What is out of range. The first four are RDNA's oob_select.
enum class RangeCheck : uint8_t { kIndexAndOffset, kIndex, kEmpty, kBytes, kByStride };

struct BufferDescriptor {
  uint64_t base = 0;
  uint32_t stride = 0;
  uint32_t records = 0;
  uint32_t selects = kSelectXyzw;
  uint32_t number_format = kNumberFloat;
  uint32_t data_format = kFormat32;
  bool swizzled = false;
  bool adds_lane = false;
  uint32_t index_stride = 8;
  uint32_t element_bytes = 4;  // That stay together when it is swizzled.
  RangeCheck range_check = RangeCheck::kBytes;
};
std::array<uint32_t, 4> Pack(isa::DescriptorLayout layout, const BufferDescriptor& buffer);
BufferDescriptor UnpackBuffer(isa::DescriptorLayout layout, const uint32_t* words);
// In any layout. Only a descriptor of scratch does.
constexpr bool AddsLane(const uint32_t* words) { return (words[3] >> 23 & 1) != 0; }
// From the fields of a descriptor or a typed access. Where there is one field, it is the first.
void SetFormat(isa::DescriptorLayout layout, uint32_t data_format, uint32_t number_format,
               BufferDescriptor& buffer);

using ImageDescriptor = std::array<uint32_t, 8>;
ImageDescriptor Pack(isa::DescriptorLayout layout, const shader::Texture& texture, uint64_t address,
                     bool binds_1d_as_2d);
// Nothing if the words are no image's descriptor.
std::optional<isa::gcn::Dim> ImageTypeIn(const uint32_t* words);
// For so many channels of 32 bits.
void SetFormat(const shader::Texture& texture, BufferDescriptor& buffer);
uint64_t ImageAddressIn(const uint32_t* words);

// The border colour is that of `samplers[index]`, which stands for the chip's table of them.
std::array<uint32_t, 4> Pack(isa::DescriptorLayout layout, const shader::Sampler& sampler,
                             uint32_t index);
shader::Sampler UnpackSampler(isa::DescriptorLayout layout, const uint32_t* words,
                              std::span<const shader::Sampler> samplers);

}  // namespace wavediff::oracle::amdgpu
