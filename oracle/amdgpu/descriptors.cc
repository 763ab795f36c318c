#include "oracle/amdgpu/descriptors.h"

#include <algorithm>
#include <bit>

#include "oracle/amdgpu/rows.h"

namespace wavediff::oracle::amdgpu {
namespace {

using shader::Wrap;

constexpr uint32_t Bits(uint32_t word, int first, int count) {
  return word >> first & ((1U << count) - 1);
}

// By the hardware's number. The half-border modes, which no sampler of ours has, can only come from
// junk, and act like their nearest kin.
constexpr std::array kWraps = {Wrap::kRepeat,        Wrap::kMirror,
                               Wrap::kClampToEdge,   Wrap::kMirrorClampToEdge,
                               Wrap::kClampToEdge,   Wrap::kMirrorClampToEdge,
                               Wrap::kClampToBorder, Wrap::kMirrorClampToEdge};

uint32_t WrapNumber(Wrap wrap) { return std::ranges::find(kWraps, wrap) - kWraps.begin(); }

constexpr float kLodUnit = 256;
uint32_t PackLodLimit(float lod) {
  return static_cast<uint32_t>(std::clamp(lod * kLodUnit, 0.0F, 4095.0F));
}

}  // namespace

std::array<uint32_t, 4> Pack(const BufferDescriptor& buffer) {
  const uint32_t index_stride = std::countr_zero(buffer.index_stride / 8);
  const uint32_t four_byte_elements = buffer.swizzled ? 1 << 19 : 0;
  return {static_cast<uint32_t>(buffer.base),
          static_cast<uint32_t>(buffer.base >> 32) | buffer.stride << 16 |
              static_cast<uint32_t>(buffer.swizzled) << 31,
          buffer.records,
          buffer.selects | buffer.number_format << 12 | buffer.data_format << 15 |
              four_byte_elements | index_stride << 21 |
              static_cast<uint32_t>(buffer.adds_lane) << 23};
}

BufferDescriptor UnpackBuffer(const uint32_t* words) {
  return {.base = words[0] | uint64_t{Bits(words[1], 0, 16)} << 32,
          .stride = Bits(words[1], 16, 14),
          .records = words[2],
          .selects = Bits(words[3], 0, 12),
          .number_format = Bits(words[3], 12, 3),
          .data_format = Bits(words[3], 15, 4),
          .swizzled = Bits(words[1], 31, 1) != 0,
          .adds_lane = Bits(words[3], 23, 1) != 0,
          .index_stride = 8U << Bits(words[3], 21, 2)};
}

ImageDescriptor Pack(const shader::Texture& texture, uint64_t address) {
  constexpr uint32_t kType2D = 9;
  constexpr uint32_t kTypeCube = 11;
  const uint32_t number_format = texture.scalar == shader::Scalar::kFloat ? kNumberFloat
                                 : texture.scalar == shader::Scalar::kInt ? kNumberSint
                                                                          : kNumberUint;
  const uint32_t type = texture.shape == shader::TextureShape::kCube ? kTypeCube : kType2D;
  const uint32_t last_column = texture.levels[0].width - 1;
  const uint32_t last_row = texture.levels[0].height - 1;
  const uint32_t last_level = texture.levels.size() - 1;
  // Drivers AND the last word into a sampler on the older chips, so it is all ones.
  return {static_cast<uint32_t>(address >> 8),
          static_cast<uint32_t>(address >> 40) | kFormat32x4 << 20 | number_format << 26,
          last_column | last_row << 14,
          kSelectXyzw | last_level << 16 | type << 28,
          last_column << 13,
          0,
          0,
          ~0U};
}

uint64_t ImageAddressIn(const uint32_t* words) {
  return uint64_t{words[0]} << 8 | uint64_t{Bits(words[1], 0, 8)} << 40;
}

std::array<uint32_t, 4> Pack(const shader::Sampler& sampler, uint32_t index) {
  constexpr uint32_t kBorderFromTable = 3U << 30;
  const auto bias = static_cast<int32_t>(sampler.lod_bias * kLodUnit);
  return {WrapNumber(sampler.wrap[0]) | WrapNumber(sampler.wrap[1]) << 3 |
              static_cast<uint32_t>(sampler.unnormalized) << 15,
          PackLodLimit(sampler.min_lod) | PackLodLimit(sampler.max_lod) << 12,
          Bits(bias, 0, 14) | static_cast<uint32_t>(sampler.magnify) << 20 |
              static_cast<uint32_t>(sampler.minify) << 22 |
              static_cast<uint32_t>(sampler.mip) << 26,
          kBorderFromTable | Bits(index, 0, 12)};
}

shader::Sampler UnpackSampler(const uint32_t* words, std::span<const shader::Sampler> samplers) {
  const uint32_t border = Bits(words[3], 0, 12);
  return {.magnify = static_cast<shader::Filter>(Bits(words[2], 20, 1)),
          .minify = static_cast<shader::Filter>(Bits(words[2], 22, 1)),
          .mip = static_cast<shader::MipFilter>(std::min(Bits(words[2], 26, 2), 2U)),
          .wrap = {kWraps[Bits(words[0], 0, 3)], kWraps[Bits(words[0], 3, 3)]},
          .lod_bias = static_cast<float>(SignExtend(words[2], 14)) / kLodUnit,
          .min_lod = static_cast<float>(Bits(words[1], 0, 12)) / kLodUnit,
          .max_lod = static_cast<float>(Bits(words[1], 12, 12)) / kLodUnit,
          .border = border < samplers.size() ? samplers[border].border : shader::Vec4Bits{},
          .unnormalized = Bits(words[0], 15, 1) != 0};
}

}  // namespace wavediff::oracle::amdgpu
