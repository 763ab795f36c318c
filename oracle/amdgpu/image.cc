// MIMG instructions. The filtering itself is the texture unit's.
#include <algorithm>
#include <array>
#include <bit>

#include "oracle/amdgpu/alarms.h"
#include "oracle/amdgpu/descriptors.h"
#include "oracle/amdgpu/floats.h"
#include "oracle/amdgpu/memory_ops.h"
#include "oracle/amdgpu/units.h"
#include "oracle/texture/texture_unit.h"

namespace wavediff::oracle::amdgpu {
namespace {

class ImageAccess {
 public:
  ImageAccess(Context& context, const Wave& wave, const Step& step, const shader::Texture& texture)
      : context_(context),
        wave_(wave),
        step_(step),
        texture_(texture),
        layout_(ImageAddressOf(step)),
        dim_(DimOf(step)),
        shifts_gathers_(context.chip().integer_gather_is_shifted &&
                        texture.scalar != shader::Scalar::kFloat) {
    FindAddresses(context.chip(), wave);
    if (!step.Has(Trait::kSampler)) return;
    sampler_ = UnpackSampler(context.chip().descriptor_layout,
                             &wave.sgprs[step.reads[isa::gcn::kSamplerSlot].first],
                             context.inputs.resources.samplers);
    sampler_.unnormalized |= step.instruction.unorm;
  }

  shader::Vec4Bits Texel(int lane) {
    if (step_.opcode() == Opcode::image_get_resinfo) return QuerySize(texture_, Integer(0, lane));
    if (!step_.Has(Trait::kSampler)) return Access(lane);
    // Only a wrong descriptor leads here, which a helper may use with no harm.
    if (texture_.buffer) return {};
    if (step_.opcode() == Opcode::image_get_lod) {
      const auto [level, lod] = QueryLod(texture_, sampler_, LodOf(lane));
      return {AsBits(level), AsBits(lod)};
    }
    const int first = layout_.coordinates;
    SamplePoint point = {.s = Float(first, lane),
                         .t = dim_.axes > 1 ? Float(first + 1, lane) : 0.5F,
                         .r = dim_.axes > 2 ? Float(first + 2, lane) : 0};
    if (dim_.has_layer) point.face = FaceOf(texture_, Float(first + dim_.axes, lane));
    if (step_.Has(Trait::kDepthCompare)) point.depth = Float(layout_.gradients - 1, lane);
    for (int axis = 0; step_.Has(Trait::kTexelOffset) && axis < dim_.axes; ++axis)
      point.offset[axis] = SignExtend(Bits(0, lane) >> 8 * axis, 6);
    if (step_.Has(Trait::kGather)) {
      return Gather(texture_, sampler_, point, std::countr_zero(step_.instruction.mask) % 4,
                    shifts_gathers_);
    }
    return Sample(texture_, sampler_, point, LodOf(lane));
  }

 private:
  // Where one value of the address is.
  struct Place {
    const Row* row = nullptr;
    bool is_half = false;
    uint8_t shift = 0;
  };

  // Halves come two to a register, but a bias, the derivatives and the coordinates each start one.
  void FindAddresses(const isa::Chip& chip, const Wave& wave) {
    const Instruction& in = step_.instruction;
    int position = 0;
    int dword = 0;
    const auto add = [&](int count, bool halves) {
      for (int i = 0; i < count; ++i) {
        places_[position++] = {&wave.vgprs[ImageAddressVgpr(in, dword + (halves ? i / 2 : i))],
                               halves, static_cast<uint8_t>(halves ? i % 2 * 16 : 0)};
      }
      dword += halves ? (count + 1) / 2 : count;
    };
    if (step_.opcode() == Opcode::image_get_resinfo) return add(1, in.a16);
    add(step_.Has(Trait::kTexelOffset), false);
    add(step_.Has(Trait::kBias), in.a16);
    add(step_.Has(Trait::kDepthCompare), false);
    for (int along = 0; step_.Has(Trait::kGradients) && along < 2; ++along)
      add(dim_.axes, chip.has_image_dim ? step_.Has(Trait::kHalfGradients) : in.a16);
    add(dim_.coordinates() + step_.Has(Trait::kLod), in.a16);
  }

  // A load, a store or an atomic. Outside the image, it reads zeros and writes nothing.
  shader::Vec4Bits Access(int lane) {
    const shader::ShapeInfo shape = Info(texture_.shape);
    const auto coordinate = [&](int n) { return Bits(layout_.coordinates + n, lane); };
    const bool has_slices = shape.axes == 3 || shape.faces > 1 || shape.is_array;
    const uint32_t x = coordinate(0);
    const uint32_t y = dim_.axes > 1 ? coordinate(1) : 0;
    const uint32_t layer = !has_slices      ? 0
                           : dim_.has_layer ? coordinate(dim_.axes)
                           : dim_.axes > 2  ? coordinate(2)
                                            : 0;
    const uint32_t sample = dim_.has_sample ? coordinate(dim_.coordinates() - 1) : 0;
    const uint32_t slice = std::min(layer, 1U << 16) * shape.samples + sample % shape.samples;
    const int32_t level = step_.Has(Trait::kLod) ? Integer(layout_.lod, lane) : 0;
    if (!texture_.buffer) {
      if (!step_.Does(Action::kLoad))
        RaiseBadAccess(context_.code, step_, LaneMask::Lane(lane), "junk-descriptor",
                       "stores to a texture");
      return Fetch(texture_, static_cast<int32_t>(x), static_cast<int32_t>(y), level, slice);
    }
    const shader::TextureLevel& size = texture_.levels[0];
    if (x >= size.width || y >= size.height || slice >= texture_.Slices(0) || level != 0) {
      context_.Note({.lane = static_cast<uint8_t>(lane)});
      return {};
    }
    return AccessBuffer(*texture_.buffer,
                        ((slice * size.height + y) * size.width + x) * texture_.channels, lane);
  }

  shader::Vec4Bits AccessBuffer(uint32_t buffer, uint32_t first, int lane) {
    uint32_t* words = &context_.observation.buffers[buffer][first];
    const Instruction& in = step_.instruction;
    const bool is_atomic = step_.Has(Trait::kAtomic);
    for (uint32_t i = 0; i < (is_atomic ? 1 : texture_.channels); ++i)
      context_.Note(
          {Space::kBuffer, static_cast<uint8_t>(lane), static_cast<uint8_t>(i), buffer, first + i});
    shader::Vec4Bits texel = {0, 0, 0, texture_.scalar == shader::Scalar::kFloat ? AsBits(1) : 1};
    if (step_.Does(Action::kLoad)) {
      std::copy_n(words, texture_.channels, texel.begin());
      return texel;
    }
    context_.NoteStore(wave_, step_, lane);
    const Row* data = &wave_.vgprs[in.src[isa::gcn::kDataSlot].value];
    if (is_atomic) {
      const Row* comparand = data + (step_.Does(Action::kCompareSwap) ? 1 : 0);
      return {static_cast<uint32_t>(Update(step_.info->action, {words, 1}, data, comparand, lane))};
    }
    // A channel that is not given gets zero, or on the chips with scopes the first that is.
    for (uint32_t channel = 0, given = 0; channel < texture_.channels; ++channel) {
      const bool is_given = (in.mask >> channel & 1) != 0;
      words[channel] = is_given                     ? Stored(data, given++, lane)
                       : context_.chip().has_scopes ? Stored(data, 0, lane)
                                                    : 0;
    }
    return {};
  }

  uint32_t Stored(const Row* data, uint32_t n, int lane) const {
    if (!step_.instruction.d16) return data[n][lane];
    return WidenedChannel(data[n / 2][lane] >> n % 2 * 16, texture_.scalar);
  }

  uint32_t Bits(int position, int lane) const {
    const Place& place = places_[position];
    return place.is_half ? (*place.row)[lane] >> place.shift & 0xffff : (*place.row)[lane];
  }
  float Float(int position, int lane) const {
    const uint32_t bits = Bits(position, lane);
    return places_[position].is_half ? HalfToFloat(bits) : AsFloat(bits);
  }
  int32_t Integer(int position, int lane) const {
    return static_cast<int32_t>(Bits(position, lane));
  }

  Lod LodOf(int lane) {
    if (step_.Has(Trait::kLodZero)) return ExplicitLod(sampler_, 0);
    if (step_.Has(Trait::kLod)) return ExplicitLod(sampler_, Float(layout_.lod, lane));
    if (step_.Has(Trait::kGradients)) {
      const auto along = [&](int y, int axis) {
        return axis < dim_.axes ? Float(layout_.gradients + y * dim_.axes + axis, lane) : 0;
      };
      return GradientLod(
          texture_, sampler_,
          {along(0, 0), along(0, 1), along(1, 0), along(1, 1), along(0, 2), along(1, 2)});
    }
    const int corner = lane & -shader::kQuadSize;
    const bool has_bias = step_.Has(Trait::kBias);
    if (corner == cached_corner_ && !has_bias) return cached_lod_;
    // The neighbours' registers are read whether or not those lanes are on.
    const auto along = [&](int y, int axis) {
      const int position = layout_.coordinates + axis;
      return axis < dim_.axes ? Float(position, corner + 1 + y) - Float(position, corner) : 0;
    };
    const Gradients gradients = {along(0, 0), along(0, 1), along(1, 0),
                                 along(1, 1), along(0, 2), along(1, 2)};
    cached_corner_ = corner;
    cached_lod_ =
        GradientLod(texture_, sampler_, gradients, has_bias ? Float(layout_.bias, lane) : 0);
    return cached_lod_;
  }

  Context& context_;
  const Wave& wave_;
  const Step& step_;
  const shader::Texture& texture_;
  std::array<Place, 14> places_;
  ImageAddress layout_;
  isa::gcn::DimInfo dim_;
  bool shifts_gathers_;
  shader::Sampler sampler_;
  int cached_corner_ = -1;
  Lod cached_lod_{};
};

void RequireModelled(const Code& code, const Step& step) {
  if (step.Has(Trait::kAtomic) &&
      step.instruction.mask != (step.Does(Action::kCompareSwap) ? 3 : 1))
    RaiseUnsupported(code, step, "atomics on texels of 64 bits");
  if (step.Has(Trait::kLodClamp)) RaiseUnsupported(code, step, "a level-of-detail clamp");
  if (step.Has(Trait::kGather) && !step.Has(Trait::kLodZero)) {
    RaiseUnsupported(code, step, "a gather from other levels than the first");
  }
}

}  // namespace

void RunImage(Context& context, Wave& wave, const Step& step) {
  RequireModelled(context.code, step);
  const LaneMask exec = wave.exec();
  if (exec.None()) return;
  const uint32_t* descriptor = &wave.sgprs[step.reads[isa::gcn::kResourceSlot].first];
  const shader::Texture* texture = context.memory.FindTexture(descriptor);
  const bool is_unbound = std::count(descriptor, descriptor + 4, 0U) == 4;
  if (texture == nullptr && !is_unbound) {
    RaiseBadAccess(context.code, step, exec, "junk-descriptor",
                   "has a descriptor that describes no image");
  }

  // The results may overwrite coordinates that a neighbour needs, so all are worked out first.
  shader::PerLane<shader::Vec4Bits> texels = {};
  if (texture != nullptr) {
    ImageAccess access(context, wave, step, *texture);
    for (const int lane : exec) texels[lane] = access.Texel(lane);
  }
  if (step.writes[kDstSlot].count == 0) return;
  const uint32_t channels = step.Has(Trait::kGather)   ? 0xf
                            : step.Has(Trait::kAtomic) ? 1
                                                       : step.instruction.mask;
  const bool halves = step.instruction.d16;
  const shader::Scalar scalar = texture != nullptr ? texture->scalar : shader::Scalar::kUint;
  for (int channel = 0, n = 0; channel < 4; ++channel) {
    if ((channels >> channel & 1) == 0) continue;
    Row& row = wave.vgprs[step.writes[kDstSlot].first + (halves ? n / 2 : n)];
    for (const int lane : exec) {
      const uint32_t value = texels[lane][channel];
      row[lane] = !halves      ? value
                  : n % 2 == 0 ? NarrowedChannel(value, scalar)
                               : row[lane] | NarrowedChannel(value, scalar) << 16;
    }
    ++n;
  }
}

}  // namespace wavediff::oracle::amdgpu
