// Samples, fetches and queries.
#include "backend/ir/lowering.h"

namespace wavediff::backend::ir {
namespace {

using Spv = spv::Op;
using Slots = std::array<Value, kTextureSlots>;

struct ImageOperands {
  Value lod = kNoValue;  // Or the bias.
  Words dx;
  Words dy;
  Words offsets;  // One pair, or four for textureGatherOffsets.
};

ImageOperands ReadImageOperands(Lowering& l, const Spirv& instruction, size_t at) {
  using spv::ImageOperandsShift;
  ImageOperands read;
  if (at >= instruction.operands.size()) return read;
  const auto next = [&] { return l.Get(instruction.operands[++at]); };
  for (uint32_t mask = instruction.operands[at]; mask != 0; mask &= mask - 1) {
    switch (static_cast<ImageOperandsShift>(std::countr_zero(mask))) {
      case ImageOperandsShift::Bias:
      case ImageOperandsShift::Lod: read.lod = next()[0]; break;
      case ImageOperandsShift::Grad:
        read.dx = next();
        read.dy = next();
        break;
      case ImageOperandsShift::ConstOffset:
      case ImageOperandsShift::Offset:
      case ImageOperandsShift::ConstOffsets: read.offsets = next(); break;
      default: ThrowUnsupported(instruction, "texture functions with a clamp or a sample number");
    }
  }
  return read;
}

// Projects a direction, and its gradients if there are any, onto the face that it points at.
void ProjectOntoCube(Builder& b, Words direction, const ImageOperands& extra, Slots& slots) {
  const Value cube =
      b.Emit({.op = Op::kCube, .words = 4}, {direction[0], direction[1], direction[2]});
  const std::array<Value, 4> word = {b.Extract(cube, 0), b.Extract(cube, 1), b.Extract(cube, 2),
                                     b.Extract(cube, 3)};
  const Value scale = b(Op::kRcp, b(Op::kFAbs, word[2]));
  const Value s = b(Op::kFMul, word[0], scale);
  const Value t = b(Op::kFMul, word[1], scale);
  slots[kSSlot] = b(Op::kFAdd, s, b.Float(1.5));
  slots[kTSlot] = b(Op::kFAdd, t, b.Float(1.5));
  slots[kFaceSlot] = word[3];
  if (extra.dx.empty()) return;

  const Value on_x = b(Op::kFLt, word[3], b.Float(2));
  const Value on_z = b(Op::kFGe, word[3], b.Float(4));
  const Value negative = b(Op::kFLt, word[2], b.Float(0));
  const auto by_axis = [&](Value x, Value y, Value z) {
    return b(Op::kSelect, on_x, x, b(Op::kSelect, on_z, z, y));
  };
  const auto flip = [&](Value x) { return b(Op::kSelect, negative, b(Op::kFNeg, x), x); };
  const auto project = [&](Words d, TextureSlot ds, TextureSlot dt) {
    const Value down = b(Op::kFNeg, d[1]);
    const Value d_sc = by_axis(b(Op::kFNeg, flip(d[2])), d[0], flip(d[0]));
    const Value d_tc = by_axis(down, flip(d[2]), down);
    const Value d_major = b(Op::kFMul, flip(by_axis(d[0], d[1], d[2])), b.Float(2));
    slots[ds] = b(Op::kFMul, Subtract(b, d_sc, b(Op::kFMul, s, d_major)), scale);
    slots[dt] = b(Op::kFMul, Subtract(b, d_tc, b(Op::kFMul, t, d_major)), scale);
  };
  project(extra.dx, kDsDxSlot, kDtDxSlot);
  project(extra.dy, kDsDySlot, kDtDySlot);
}

class TextureLowering {
 public:
  TextureLowering(Lowering& lowering, const Spirv& source, Op op)
      : l_(lowering), b_(lowering.b), source_(source) {
    const Pointer image = l_.pointer(source.operands[0]);
    access_ = {.op = op, .words = 4, .resource = image.descriptor.resource};
    slots_[kImageIndexSlot] = image.descriptor.index;
    bool dynamic = !b_.function().constant(image.descriptor.index);
    if (op != Op::kFetch && op != Op::kQuerySize) {
      access_.sampler = image.sampler.resource;
      slots_[kSamplerIndexSlot] = image.sampler.index;
      dynamic |= !b_.function().constant(image.sampler.index);
    }
    access_.non_uniform = image.non_uniform && dynamic;
  }

  void Sample(bool projective) {
    const ImageOperands extra = ReadImageOperands(l_, source_, 2);
    if (!extra.dx.empty()) access_.op = Op::kSampleGrad;
    SetCoordinates(extra, projective);
    slots_[kLodSlot] = extra.lod;
    SetOffset(extra.offsets);
    if (access_.op == Op::kSample && !IsCube()) {
      access_.probed = true;
      access_.site = l_.Site(source_);
    }
    Finish();
  }

  void Gather() {
    const ImageOperands extra = ReadImageOperands(l_, source_, 3);
    if (extra.lod != kNoValue) ThrowUnsupported(source_, "a gather with a level or a bias");
    SetCoordinates(extra, false);
    access_.component = l_.module.constant(source_.operands[2])[0] & 3;
    if (extra.offsets.size() <= 2) {
      SetOffset(extra.offsets);
      Finish();
      return;
    }
    // Each offset picks the texel at the origin of its own footprint, which a gather returns last.
    l_.DefineEach(source_, [&](uint32_t i) {
      SetOffset(extra.offsets.subspan(2 * i, 2));
      return b_.Extract(b_.Emit(access_, slots_), 3);
    });
  }

  void Fetch() {
    const ImageOperands extra = ReadImageOperands(l_, source_, 2);
    const Words texel = l_.Get(source_.operands[1]);
    for (const int i : {0, 1}) {
      slots_[kSSlot + i] =
          extra.offsets.empty() ? texel[i] : b_(Op::kIAdd, texel[i], extra.offsets[i]);
    }
    slots_[kLodSlot] = extra.lod != kNoValue ? extra.lod : b_.Word(0);
    Finish();
  }

  void QuerySize(Value level, uint32_t first_word) {
    slots_[kLodSlot] = level;
    Finish(first_word);
  }

  void QueryLod() {
    SetCoordinates({}, false);
    access_.words = 2;
    Finish();
  }

 private:
  bool IsCube() {
    return b_.function().resources[access_.resource].shape == shader::TextureShape::kCube;
  }

  void SetCoordinates(const ImageOperands& extra, bool projective) {
    const Words point = l_.Get(source_.operands[1]);
    if (IsCube()) {
      ProjectOntoCube(b_, point, extra, slots_);
      return;
    }
    for (const int i : {0, 1}) {
      slots_[kSSlot + i] = projective ? b_(Op::kFDiv, point[i], point[2]) : point[i];
      if (extra.dx.empty()) continue;
      slots_[kDsDxSlot + i] = extra.dx[i];
      slots_[kDsDySlot + i] = extra.dy[i];
    }
  }

  void SetOffset(Words offset) {
    if (offset.empty()) return;
    slots_[kOffsetSSlot] = offset[0];
    slots_[kOffsetTSlot] = offset[1];
  }

  void Finish(uint32_t first_word = 0) {
    const Value tuple = b_.Emit(access_, slots_);
    l_.DefineEach(source_, [&](uint32_t i) { return b_.Extract(tuple, first_word + i); });
  }

  Lowering& l_;
  Builder& b_;
  const Spirv& source_;
  Instruction access_;
  Slots slots_ = {};
};

}  // namespace

bool LowerTexture(Lowering& l, const Spirv& instruction) {
  const auto as = [&](Op op) { return TextureLowering(l, instruction, op); };
  switch (instruction.op) {
    case Spv::OpSampledImage: {
      Pointer image = l.pointer(instruction.operands[0]);
      const Pointer sampler = l.pointer(instruction.operands[1]);
      image.sampler = sampler.descriptor;
      image.non_uniform |=
          sampler.non_uniform || l.module.decorations(instruction.result).non_uniform;
      l.SetPointer(instruction.result, image);
      return true;
    }
    case Spv::OpImageSampleImplicitLod: as(Op::kSample).Sample(false); return true;
    case Spv::OpImageSampleProjImplicitLod: as(Op::kSample).Sample(true); return true;
    case Spv::OpImageSampleExplicitLod: as(Op::kSampleLod).Sample(false); return true;
    case Spv::OpImageSampleProjExplicitLod: as(Op::kSampleLod).Sample(true); return true;
    case Spv::OpImageGather: as(Op::kGather).Gather(); return true;
    case Spv::OpImageFetch: as(Op::kFetch).Fetch(); return true;
    case Spv::OpImageQuerySizeLod:
      as(Op::kQuerySize).QuerySize(l.Scalar(instruction.operands[1]), 0);
      return true;
    case Spv::OpImageQueryLevels: as(Op::kQuerySize).QuerySize(l.b.Word(0), 3); return true;
    case Spv::OpImageQueryLod: as(Op::kQueryLod).QueryLod(); return true;
    default: return false;
  }
}

}  // namespace wavediff::backend::ir
