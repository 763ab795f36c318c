#include "oracle/amdgpu/descriptors.h"

#include <algorithm>

#include "oracle/amdgpu/rows.h"

namespace wavediff::oracle::amdgpu {
namespace {

using isa::DescriptorLayout;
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

// What differs between the layouts.
struct Fields {
  // Of floats with one to four channels, where there is one format field. Signed integers are 1
  // less, and unsigned ones 2.
  std::array<uint32_t, 4> formats = {};
  int format_bits = 0;
  int swizzle_bits = 1;
  int stride_scale_bits = 0;
  uint32_t resource_level = 0;  // A bit that must be set.
  int image_format_bit = 20;
  int last_level_bit = 16;
  int all_levels_bit = 0;  // Through the whole descriptor.
  int lod_bits = 12;
};
constexpr Fields kFields[] = {
    {},
    {.formats = {22, 64, 74, 77}, .format_bits = 7, .resource_level = 1, .all_levels_bit = 164},
    {.formats = {22, 50, 60, 63}, .format_bits = 6, .swizzle_bits = 2, .all_levels_bit = 48},
    {.formats = {22, 50, 60, 63},
     .format_bits = 6,
     .swizzle_bits = 2,
     .stride_scale_bits = 2,
     .image_format_bit = 17,
     .last_level_bit = 15,
     .all_levels_bit = 44,
     .lod_bits = 13},
};
const Fields& FieldsOf(DescriptorLayout layout) { return kFields[static_cast<int>(layout)]; }

constexpr std::array kDataFormats = {kFormat32, kFormat32x2, kFormat32x3, kFormat32x4};
constexpr std::array kNumberFormats = {kNumberFloat, kNumberSint, kNumberUint};

uint32_t OneFormat(const Fields& fields, uint32_t data_format, uint32_t number_format) {
  return fields.formats[std::ranges::find(kDataFormats, data_format) - kDataFormats.begin()] -
         (std::ranges::find(kNumberFormats, number_format) - kNumberFormats.begin());
}

constexpr uint32_t kFirstImageType = 8;

// The faces of a cube that shaders store to are layers.
isa::gcn::Dim TypeOf(const shader::Texture& texture, bool binds_1d_as_2d) {
  using enum isa::gcn::Dim;
  const shader::ShapeInfo shape = Info(texture.shape);
  if (shape.faces > 1) return texture.buffer ? k2DArray : kCube;
  if (shape.samples > 1) return shape.is_array ? k2DMsaaArray : k2DMsaa;
  if (shape.axes == 1 && !binds_1d_as_2d) return shape.is_array ? k1DArray : k1D;
  return shape.is_array ? k2DArray : shape.axes == 3 ? k3D : k2D;
}

constexpr float kLodUnit = 256;
uint32_t PackLodLimit(float lod) {
  return static_cast<uint32_t>(std::clamp(lod * kLodUnit, 0.0F, 4095.0F));
}

}  // namespace

void SetFormat(DescriptorLayout layout, uint32_t data_format, uint32_t number_format,
               BufferDescriptor& buffer) {
  const Fields& fields = FieldsOf(layout);
  buffer.data_format =
      fields.format_bits == 0 || data_format == kFormatInvalid ? data_format : kFormatOther;
  buffer.number_format = number_format;
  for (size_t i = 0; fields.format_bits != 0 && i < kDataFormats.size(); ++i) {
    if (fields.formats[i] - data_format >= kNumberFormats.size()) continue;
    buffer.data_format = kDataFormats[i];
    buffer.number_format = kNumberFormats[fields.formats[i] - data_format];
  }
}

// Of a buffer that is not swizzled.
std::array<uint32_t, 4> Pack(DescriptorLayout layout, const BufferDescriptor& buffer) {
  const Fields& fields = FieldsOf(layout);
  const uint32_t format = fields.format_bits == 0
                              ? buffer.number_format << 12 | buffer.data_format << 15
                              : OneFormat(fields, buffer.data_format, buffer.number_format) << 12 |
                                    fields.resource_level << 24 |
                                    static_cast<uint32_t>(buffer.range_check) << 28;
  return {static_cast<uint32_t>(buffer.base),
          static_cast<uint32_t>(buffer.base >> 32) | buffer.stride << 16, buffer.records,
          buffer.selects | format};
}

BufferDescriptor UnpackBuffer(DescriptorLayout layout, const uint32_t* words) {
  constexpr uint32_t kStrideScales[] = {1, 4, 8, 32};
  const Fields& fields = FieldsOf(layout);
  const uint32_t swizzle = words[1] >> (32 - fields.swizzle_bits);
  BufferDescriptor buffer = {.base = words[0] | uint64_t{Bits(words[1], 0, 16)} << 32,
                             .stride = Bits(words[1], 16, 14) *
                                       kStrideScales[Bits(words[3], 18, fields.stride_scale_bits)],
                             .records = words[2],
                             .selects = Bits(words[3], 0, 12),
                             .number_format = Bits(words[3], 12, 3),
                             .data_format = Bits(words[3], 15, 4),
                             .swizzled = swizzle != 0,
                             .adds_lane = AddsLane(words),
                             .index_stride = 8U << Bits(words[3], 21, 2),
                             .element_bytes = 2U << swizzle,
                             .range_check = RangeCheck::kByStride};
  if (fields.format_bits == 0) return buffer;
  SetFormat(layout, Bits(words[3], 12, fields.format_bits), 0, buffer);
  buffer.range_check = static_cast<RangeCheck>(Bits(words[3], 28, 2));
  if (buffer.range_check == RangeCheck::kBytes && buffer.swizzled && buffer.stride != 0) {
    buffer.range_check = RangeCheck::kIndexAndOffset;
  }
  return buffer;
}

void SetFormat(const shader::Texture& texture, BufferDescriptor& buffer) {
  constexpr uint32_t kSelectZerosAndOne = 1 << 9;
  const uint32_t present = (1U << 3 * texture.channels) - 1;
  buffer.data_format = kDataFormats[texture.channels - 1];
  buffer.number_format = kNumberFormats[static_cast<size_t>(texture.scalar)];
  buffer.selects = (kSelectXyzw & present) | (kSelectZerosAndOne & ~present);
}

ImageDescriptor Pack(DescriptorLayout layout, const shader::Texture& texture, uint64_t address,
                     bool binds_1d_as_2d) {
  const Fields& fields = FieldsOf(layout);
  BufferDescriptor format;
  SetFormat(texture, format);
  const uint32_t samples = Info(texture.shape).samples;
  const uint32_t last_column = texture.levels[0].width - 1;
  const uint32_t last_row = texture.levels[0].height - 1;
  const uint32_t last_slice = texture.Slices(0) / samples - 1;
  const uint32_t last_level = samples > 1 ? std::countr_zero(samples) : texture.levels.size() - 1;
  const uint32_t type = kFirstImageType + static_cast<uint32_t>(TypeOf(texture, binds_1d_as_2d));
  ImageDescriptor words = {
      static_cast<uint32_t>(address >> 8), static_cast<uint32_t>(address >> 40), last_row << 14,
      format.selects | last_level << fields.last_level_bit | type << 28, last_slice};
  if (fields.format_bits == 0) {
    words[1] |= format.data_format << 20 | format.number_format << 26;
    words[2] |= last_column;
    words[4] |= last_column << 13;
    words[5] = last_slice << 13;
    words[7] = ~0U;  // Drivers AND it into a sampler on the older chips.
    return words;
  }
  words[1] |= OneFormat(fields, format.data_format, format.number_format)
                  << fields.image_format_bit |
              last_column << 30;
  words[2] |= last_column >> 2 | fields.resource_level << 31;
  words[fields.all_levels_bit / 32] |= last_level << fields.all_levels_bit % 32;
  return words;
}

std::optional<isa::gcn::Dim> ImageTypeIn(const uint32_t* words) {
  if (words[3] >> 28 < kFirstImageType) return std::nullopt;
  return static_cast<isa::gcn::Dim>((words[3] >> 28) - kFirstImageType);
}

uint64_t ImageAddressIn(const uint32_t* words) {
  return uint64_t{words[0]} << 8 | uint64_t{Bits(words[1], 0, 8)} << 40;
}

std::array<uint32_t, 4> Pack(DescriptorLayout layout, const shader::Sampler& sampler,
                             uint32_t index) {
  constexpr uint32_t kBorderFromTable = 3U << 30;
  const auto bias = static_cast<int32_t>(sampler.lod_bias * kLodUnit);
  return {
      WrapNumber(sampler.wrap[0]) | WrapNumber(sampler.wrap[1]) << 3 |
          WrapNumber(sampler.wrap_r) << 6 | static_cast<uint32_t>(sampler.compare) << 12 |
          static_cast<uint32_t>(sampler.unnormalized) << 15,
      PackLodLimit(sampler.min_lod) | PackLodLimit(sampler.max_lod) << FieldsOf(layout).lod_bits,
      Bits(bias, 0, 14) | static_cast<uint32_t>(sampler.magnify) << 20 |
          static_cast<uint32_t>(sampler.minify) << 22 | static_cast<uint32_t>(sampler.mip) << 26,
      kBorderFromTable | Bits(index, 0, 12)};
}

shader::Sampler UnpackSampler(DescriptorLayout layout, const uint32_t* words,
                              std::span<const shader::Sampler> samplers) {
  const int lod_bits = FieldsOf(layout).lod_bits;
  const uint32_t border = Bits(words[3], 0, 12);
  return {.magnify = static_cast<shader::Filter>(Bits(words[2], 20, 1)),
          .minify = static_cast<shader::Filter>(Bits(words[2], 22, 1)),
          .mip = static_cast<shader::MipFilter>(std::min(Bits(words[2], 26, 2), 2U)),
          .wrap = {kWraps[Bits(words[0], 0, 3)], kWraps[Bits(words[0], 3, 3)]},
          .lod_bias = static_cast<float>(SignExtend(words[2], 14)) / kLodUnit,
          .min_lod = static_cast<float>(Bits(words[1], 0, lod_bits)) / kLodUnit,
          .max_lod = static_cast<float>(Bits(words[1], lod_bits, lod_bits)) / kLodUnit,
          .border = border < samplers.size() ? samplers[border].border : shader::Vec4Bits{},
          .unnormalized = Bits(words[0], 15, 1) != 0,
          .wrap_r = kWraps[Bits(words[0], 6, 3)],
          .compare = static_cast<shader::DepthCompare>(Bits(words[0], 12, 3))};
}

}  // namespace wavediff::oracle::amdgpu
