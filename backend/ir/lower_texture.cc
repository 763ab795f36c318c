// Samples, queries, and the texels of images.
#include <algorithm>

#include "backend/ir/lowering.h"

namespace wavediff::backend::ir {
namespace {

using Spv = spv::Op;
using Slots = std::array<Value, kTextureSlots>;

struct ImageOperands {
  Value lod = kNoValue;  // Or the bias.
  Value sample = kNoValue;
  bool is_coherent = false;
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
      case ImageOperandsShift::Sample: read.sample = next()[0]; break;
      case ImageOperandsShift::MinLod: ThrowUnsupported(instruction, "a clamped level of detail");
      case ImageOperandsShift::MakeTexelAvailable:
      case ImageOperandsShift::MakeTexelVisible: next(); [[fallthrough]];
      case ImageOperandsShift::VolatileTexel: read.is_coherent = true; break;
      default: break;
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
  slots[kRSlot] = word[3];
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

const shader::Type& ImageType(const Lowering& l, const Spirv& access) {
  const shader::Type& type = l.module.type_of(access.operands[0]);
  return type.kind == shader::TypeKind::kPointer ? l.module.type(type.element) : type;
}

class TextureLowering {
 public:
  TextureLowering(Lowering& lowering, const Spirv& source, Op op)
      : l_(lowering),
        b_(lowering.b),
        source_(source),
        type_(ImageType(l_, source)),
        shape_(Info(type_.shape)) {
    const Pointer image = l_.pointer(source.operands[0]);
    access_ = {
        .op = op, .words = 4, .resource = image.descriptor.resource, .site = l_.Site(source)};
    slots_[kImageIndexSlot] = image.descriptor.index;
    bool dynamic = !b_.function().constant(image.descriptor.index);
    if (HasSampler(op)) {
      access_.sampler = image.sampler.resource;
      slots_[kSamplerIndexSlot] = image.sampler.index;
      dynamic |= !b_.function().constant(image.sampler.index);
    }
    access_.non_uniform = image.non_uniform && dynamic;
    b_.function().resources[access_.resource].written |= Info(op).effect == Effect::kWrites;
  }

  void Sample(bool projective, bool compares) {
    const ImageOperands extra = ReadImageOperands(l_, source_, compares ? 3 : 2);
    if (!extra.dx.empty()) access_.op = Op::kSampleGrad;
    if (compares) slots_[kDepthSlot] = l_.Scalar(source_.operands[2]);
    SetCoordinates(extra, projective);
    slots_[kLodSlot] = extra.lod;
    SetOffset(extra.offsets);
    access_.probed =
        access_.op == Op::kSample && type_.shape == shader::TextureShape::k2D && !compares;
    Finish();
  }

  void Gather() {
    const ImageOperands extra = ReadImageOperands(l_, source_, 3);
    if (extra.lod != kNoValue) ThrowUnsupported(source_, "a gather with a level or a bias");
    SetCoordinates(extra, false);
    if (source_.op == Spv::OpImageDrefGather) {
      slots_[kDepthSlot] = l_.Scalar(source_.operands[2]);
    } else {
      access_.component = l_.module.constant(source_.operands[2])[0] & 3;
    }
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
    SetTexel(extra);
    if (shape_.samples == 1 && type_.image_kind == shader::ResourceKind::kTexture)
      slots_[kLodSlot] = extra.lod != kNoValue ? extra.lod : b_.Word(0);
    Finish();
  }

  void Write() {
    SetTexel(ReadImageOperands(l_, source_, 3));
    const Words texel = l_.Get(source_.operands[2]);
    std::ranges::fill(std::span(slots_).subspan(kTexelSlot), b_.Word(0));
    std::ranges::copy(texel, &slots_[kTexelSlot]);
    access_.probed = true;
    b_.Emit(access_, slots_);
  }

  std::pair<Instruction, std::vector<Value>> Texel() {
    SetTexel({.sample = shape_.samples > 1 ? l_.Scalar(source_.operands[2]) : kNoValue});
    return {access_, {slots_.begin(), slots_.begin() + kTexelSlot}};
  }

  void QuerySize(Value level) {
    slots_[kLodSlot] = level;
    const Value tuple = b_.Emit(access_, slots_);
    const std::array size = {b_.Extract(tuple, 0), b_.Extract(tuple, 1), b_.Extract(tuple, 2)};
    l_.DefineScalars(source_, [&](uint32_t i) {
      return i < shape_.axes ? size[i] : b_(Op::kUDiv, size[2], b_.Word(shape_.faces));
    });
  }

  void QueryLevels() {
    slots_[kLodSlot] = b_.Word(0);
    Finish(3);
  }

  void QueryLod() {
    SetCoordinates({}, false);
    access_.words = 2;
    Finish();
  }

 private:
  void SetTexel(const ImageOperands& extra) {
    b_.function().resources[access_.resource].coherent |= extra.is_coherent;
    const Words given = l_.Get(source_.operands[1]);
    slots_[kTSlot] = b_.Word(0);
    for (uint32_t i = 0; i < shape_.axes; ++i) {
      slots_[kSSlot + i] =
          extra.offsets.empty() ? given[i] : b_(Op::kIAdd, given[i], extra.offsets[i]);
      if (type_.image_kind != shader::ResourceKind::kInputAttachment) continue;
      slots_[kSSlot + i] =
          b_(Op::kIAdd, given[i], b_(Op::kFToS, ReadLaunch(l_, Launch::kPosition, i)));
    }
    if (shape_.is_array || shape_.faces > 1) slots_[kRSlot] = given[shape_.axes];
    slots_[kSampleSlot] = extra.sample;
  }

  void SetCoordinates(const ImageOperands& extra, bool projective) {
    const Words point = l_.Get(source_.operands[1]);
    const auto layer = [&](uint32_t i) { return b_(Op::kRoundEven, point[i]); };
    const bool has_layer = shape_.is_array && access_.op != Op::kQueryLod;
    if (shape_.faces > 1) {
      ProjectOntoCube(b_, point, extra, slots_);
      if (!has_layer) return;
      const Value cube = b_(Op::kFMin, b_(Op::kFMax, layer(3), b_.Float(0)), b_.Float(1 << 16));
      slots_[kRSlot] = b_(Op::kFMad, cube, b_.Float(8), slots_[kRSlot]);
      return;
    }
    const auto projected = [&](Value x) {
      return projective ? b_(Op::kFDiv, x, point[shape_.axes]) : x;
    };
    for (uint32_t i = 0; i < std::max(shape_.axes, 2U); ++i) {
      slots_[kSSlot + i] = i < shape_.axes ? projected(point[i]) : b_.Float(0.5);
      if (extra.dx.empty()) continue;
      slots_[kDsDxSlot + i] = i < shape_.axes ? extra.dx[i] : b_.Word(0);
      slots_[kDsDySlot + i] = i < shape_.axes ? extra.dy[i] : b_.Word(0);
    }
    if (has_layer) slots_[kRSlot] = layer(shape_.axes);
    if (slots_[kDepthSlot] != kNoValue) slots_[kDepthSlot] = projected(slots_[kDepthSlot]);
  }

  void SetOffset(Words offset) {
    if (offset.empty()) return;
    slots_[kOffsetTSlot] = b_.Word(0);
    std::ranges::copy(offset, &slots_[kOffsetSSlot]);
  }

  void Finish(uint32_t first_word = 0) {
    const Value tuple = b_.Emit(access_, slots_);
    l_.DefineEach(source_, [&](uint32_t i) { return b_.Extract(tuple, first_word + i); });
  }

  Lowering& l_;
  Builder& b_;
  const Spirv& source_;
  const shader::Type& type_;
  const shader::ShapeInfo shape_;
  Instruction access_;
  Slots slots_ = {};
};

// A texel buffer is bound as a plain one, of the channels that its format has.
void LowerBufferTexel(Lowering& l, const Spirv& access) {
  Builder& b = l.b;
  const shader::Type& image = ImageType(l, access);
  if (access.op == Spv::OpImageQuerySize) {
    const Pointer buffer = l.pointer(access.operands[0]);
    const Instruction query{.op = Op::kBufferSize,
                            .non_uniform = buffer.non_uniform,
                            .resource = buffer.descriptor.resource};
    l.Define(access)[0] =
        b(Op::kUDiv, b.Emit(query, {buffer.descriptor.index}), b.Word(4 * image.channels));
    return;
  }
  const bool writes = access.op == Spv::OpImageWrite;
  const Pointer texel = *PointerIntoTexels(l, access);
  Instruction instruction =
      MemoryAccess(l, access, writes ? Op::kStoreBuffer : Op::kLoadBuffer, texel);
  instruction.words = image.channels;
  instruction.probed = writes;
  std::vector<Value> operands = AddressOperands(l, texel);
  for (uint32_t i = 0; writes && i < image.channels; ++i) {
    const Words given = l.Get(access.operands[2]);
    operands.push_back(i < given.size() ? given[i] : b.Word(0));
  }
  const Value tuple = b.Emit(instruction, operands);
  if (writes) return;
  const Value one = image.scalar == shader::Scalar::kFloat ? b.Float(1) : b.Word(1);
  l.DefineEach(access, [&](uint32_t i) {
    return i < image.channels ? b.Extract(tuple, i) : i == 3 ? one : b.Word(0);
  });
}

}  // namespace

std::pair<Instruction, std::vector<Value>> TexelAccess(Lowering& l, const Spirv& texel) {
  return TextureLowering(l, texel, Op::kAtomicImage).Texel();
}

std::optional<Pointer> PointerIntoTexels(Lowering& l, const Spirv& access) {
  const shader::Type& image = ImageType(l, access);
  if (image.shape != shader::TextureShape::kBuffer) return std::nullopt;
  Pointer pointer = l.pointer(access.operands[0]);
  pointer.space = Space::kBuffer;
  // Far outside, the offset would wrap round to a texel.
  pointer.index = l.b(Op::kUMin, l.Index(access.operands[1]), l.b.Word(1 << 26));
  pointer.stride = 4 * image.channels;
  return pointer;
}

bool LowerTexture(Lowering& l, const Spirv& instruction) {
  const auto as = [&](Op op) { return TextureLowering(l, instruction, op); };
  if (instruction.op >= Spv::OpImageSampleImplicitLod &&
      instruction.op <= Spv::OpImageSampleProjDrefExplicitLod) {
    const uint32_t kind = static_cast<uint32_t>(instruction.op) -
                          static_cast<uint32_t>(Spv::OpImageSampleImplicitLod);
    as((kind & 1) != 0 ? Op::kSampleLod : Op::kSample).Sample((kind & 4) != 0, (kind & 2) != 0);
    return true;
  }
  if (instruction.op >= Spv::OpImageFetch && instruction.op <= Spv::OpImageQuerySize &&
      ImageType(l, instruction).shape == shader::TextureShape::kBuffer) {
    LowerBufferTexel(l, instruction);
    return true;
  }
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
    case Spv::OpImageDrefGather:
    case Spv::OpImageGather: as(Op::kGather).Gather(); return true;
    case Spv::OpImageRead:
    case Spv::OpImageFetch: as(Op::kFetch).Fetch(); return true;
    case Spv::OpImageWrite: as(Op::kStoreImage).Write(); return true;
    case Spv::OpImageQuerySize: as(Op::kQuerySize).QuerySize(l.b.Word(0)); return true;
    case Spv::OpImageQuerySizeLod:
      as(Op::kQuerySize).QuerySize(l.Index(instruction.operands[1]));
      return true;
    case Spv::OpImageQueryLevels: as(Op::kQuerySize).QueryLevels(); return true;
    case Spv::OpImageQuerySamples:
      l.Define(instruction)[0] = l.b.Word(Info(ImageType(l, instruction).shape).samples);
      return true;
    case Spv::OpImageQueryLod: as(Op::kQueryLod).QueryLod(); return true;
    default: return false;
  }
}

}  // namespace wavediff::backend::ir
