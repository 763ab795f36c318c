// MIMG instructions. The filtering itself is the texture unit's.
#include <algorithm>
#include <array>
#include <bit>

#include "oracle/amdgpu/alarms.h"
#include "oracle/amdgpu/descriptors.h"
#include "oracle/amdgpu/floats.h"
#include "oracle/amdgpu/units.h"
#include "oracle/texture/texture_unit.h"

namespace wavediff::oracle::amdgpu {
namespace {

class ImageAccess {
 public:
  ImageAccess(const Context& context, const Wave& wave, const Step& step,
              const shader::Texture& texture)
      : step_(step),
        texture_(texture),
        layout_(ImageAddressOf(step)),
        has_face_(HasThirdCoordinate(step) && texture.shape == shader::TextureShape::kCube),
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
    const int first = layout_.coordinates;
    if (!step_.Has(Trait::kSampler)) {
      return Fetch(texture_, Integer(first, lane), Integer(first + 1, lane),
                   step_.Has(Trait::kLod) ? Integer(layout_.lod, lane) : 0,
                   has_face_ ? Integer(first + 2, lane) : 0);
    }
    if (step_.opcode() == Opcode::image_get_lod) {
      const auto [level, lod] = QueryLod(texture_, sampler_, LodOf(lane));
      return {AsBits(level), AsBits(lod)};
    }
    SamplePoint point = {.s = Float(first, lane), .t = Float(first + 1, lane)};
    if (has_face_) point.face = CubeFace(Float(first + 2, lane));
    if (step_.Has(Trait::kTexelOffset)) {
      point.offset = {SignExtend(Bits(0, lane), 6), SignExtend(Bits(0, lane) >> 8, 6)};
    }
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
    const int dwords = ImageAddressCount(chip, in);
    const bool half_gradients = chip.has_image_dim ? step_.Has(Trait::kHalfGradients) : in.a16;
    for (int position = 0, dword = 0; dword < dwords; ++position) {
      const bool is_packed = position >= layout_.gradients;
      const bool is_half = is_packed && position < layout_.coordinates ? half_gradients : in.a16;
      const bool is_high = is_half && is_packed && (position - layout_.gradients) % 2 == 1;
      places_[position] = {&wave.vgprs[ImageAddressVgpr(in, dword)], is_half,
                           static_cast<uint8_t>(is_high ? 16 : 0)};
      if (!is_half || !is_packed || is_high) ++dword;
    }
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
      const int first = layout_.gradients;
      return GradientLod(texture_, sampler_,
                         {Float(first, lane), Float(first + 1, lane), Float(first + 2, lane),
                          Float(first + 3, lane)});
    }
    const int corner = lane & -shader::kQuadSize;
    const bool has_bias = step_.Has(Trait::kBias);
    if (corner == cached_corner_ && !has_bias) return cached_lod_;
    // The neighbours' registers are read whether or not those lanes are on.
    const auto across_quad = [&](int position) {
      return std::array{Float(position, corner), Float(position, corner + 1),
                        Float(position, corner + 2)};
    };
    const Gradients gradients = QuadGradients(across_quad(layout_.coordinates).data(),
                                              across_quad(layout_.coordinates + 1).data());
    cached_corner_ = corner;
    cached_lod_ =
        GradientLod(texture_, sampler_, gradients, has_bias ? Float(layout_.bias, lane) : 0);
    return cached_lod_;
  }

  const Step& step_;
  const shader::Texture& texture_;
  std::array<Place, 12> places_;
  ImageAddress layout_;
  bool has_face_;
  bool shifts_gathers_;
  shader::Sampler sampler_;
  int cached_corner_ = -1;
  Lod cached_lod_{};
};

void RequireModelled(const Code& code, const Step& step) {
  if (step.opcode() == Opcode::image_store) RaiseUnsupported(code, step, "storage images");
  using enum isa::gcn::Dim;
  if (const auto dim = step.instruction.dim; dim != k2D && dim != kCube && dim != k2DArray) {
    RaiseUnsupported(code, step, "images other than 2D ones and cubes");
  }
  if (step.Has(Trait::kDepthCompare)) RaiseUnsupported(code, step, "depth compares");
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
  const uint32_t channels = step.Has(Trait::kGather) ? 0xf : step.instruction.mask;
  uint32_t next = step.writes[kDstSlot].first;
  for (int channel = 0; channel < 4; ++channel) {
    if ((channels >> channel & 1) == 0) continue;
    Row& row = wave.vgprs[next++];
    for (const int lane : exec) row[lane] = texels[lane][channel];
  }
}

}  // namespace wavediff::oracle::amdgpu
