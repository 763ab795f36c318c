// Buffer, image and sampler descriptors, in the hardware's bit layouts.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "shader/inputs.h"

namespace wavediff::oracle::amdgpu {

// Data formats whose channels are whole dwords, and that so need no conversion.
inline constexpr uint32_t kFormatInvalid = 0;
inline constexpr uint32_t kFormat32 = 4;
inline constexpr uint32_t kFormat32x2 = 11;
inline constexpr uint32_t kFormat32x3 = 13;
inline constexpr uint32_t kFormat32x4 = 14;
inline constexpr uint32_t kNumberUint = 4;
inline constexpr uint32_t kNumberSint = 5;
inline constexpr uint32_t kNumberFloat = 7;
// Three bits for each channel: 0 gives zero, 1 gives one, and 4 to 7 give x to w.
inline constexpr uint32_t kSelectXyzw = 4 | 5 << 3 | 6 << 6 | 7 << 9;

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
};
std::array<uint32_t, 4> Pack(const BufferDescriptor& buffer);
BufferDescriptor UnpackBuffer(const uint32_t* words);

using ImageDescriptor = std::array<uint32_t, 8>;
ImageDescriptor Pack(const shader::Texture& texture, uint64_t address);
uint64_t ImageAddressIn(const uint32_t* words);

// The border colour is that of `samplers[index]`, which stands for the chip's table of them.
std::array<uint32_t, 4> Pack(const shader::Sampler& sampler, uint32_t index);
shader::Sampler UnpackSampler(const uint32_t* words, std::span<const shader::Sampler> samplers);

}  // namespace wavediff::oracle::amdgpu
