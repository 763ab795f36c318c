// Texture instructions. Projection, cube faces and implicit derivatives become ordinary arithmetic,
// which leaves a lookup with what the texture unit is given.
#include <algorithm>

#include "base/errors.h"
#include "oracle/reference/translator.h"

namespace wavediff::oracle::reference {

using enum Opcode;
using enum spv::Op;

namespace {

bool HasImplicitLevel(const shader::Instruction& instruction) {
  constexpr std::array kOps = {OpImageSampleImplicitLod, OpImageSampleProjImplicitLod,
                               OpImageSampleDrefImplicitLod, OpImageSampleProjDrefImplicitLod,
                               OpImageQueryLod};
  return std::ranges::count(kOps, instruction.op) != 0;
}

bool Compares(const shader::Instruction& instruction) {
  constexpr std::array kOps = {OpImageSampleDrefImplicitLod, OpImageSampleDrefExplicitLod,
                               OpImageSampleProjDrefImplicitLod, OpImageSampleProjDrefExplicitLod,
                               OpImageDrefGather};
  return std::ranges::count(kOps, instruction.op) != 0;
}

}  // namespace

Translator::ImageOperands Translator::ReadImageOperands(std::span<const uint32_t> operands) {
  using Mask = spv::ImageOperandsMask;
  ImageOperands result;
  if (operands.empty()) return result;
  uint32_t rest = operands[0];
  size_t next = 1;
  const auto take = [&](Mask mask, std::initializer_list<Regs*> fields) {
    if ((rest & static_cast<uint32_t>(mask)) == 0) return;
    rest &= ~static_cast<uint32_t>(mask);
    for (Regs* field : fields) {
      if (module_.type_of(operands[next]).bits != 32)
        throw base::Unsupported("texture operands that are not 32 bits wide");
      *field = Words(operands[next++]);
    }
  };
  take(Mask::Bias, {&result.bias});
  take(Mask::Lod, {&result.level});
  take(Mask::Grad, {&result.gradient_x, &result.gradient_y});
  take(Mask::ConstOffset, {&result.offset});
  take(Mask::Offset, {&result.offset});
  take(Mask::ConstOffsets, {&result.offsets});
  take(Mask::Sample, {&result.sample});
  // The rest belong to the memory model, or say what the texel's type does too.
  if ((rest & static_cast<uint32_t>(Mask::MinLod)) != 0)
    throw base::Unsupported("texture lookups with a clamped level of detail");
  return result;
}

Regs Translator::EmitLookup(const Instruction& instruction, LookupKind kind, Regs operands) {
  const Meaning& handle = meanings_[instruction.operands[0]];
  const Pointer& texture = pointers_[handle.pointer];
  const Pointer& sampler = pointers_[handle.sampler];
  if (texture.home != Home::kDescriptor || sampler.home != Home::kDescriptor) {
    throw base::Unsupported("textures or samplers chosen by an expression", instruction.line);
  }
  const std::array elements = {texture.element, sampler.element};
  const Immediates immediates = {static_cast<uint32_t>(program_.lookups.size())};
  program_.lookups.push_back(
      {kind, texture.access.resource, sampler.access.resource,
       kind != LookupKind::kSize && module_.type(instruction.type).scalar == shader::Scalar::kFloat,
       HasImplicitLevel(instruction), Compares(instruction)});
  return builder_.EmitMany(kTexture, 4, math_.Concatenate(elements, operands), immediates);
}

// On a tie z beats y, and y beats x.
Translator::CubeAxes Translator::ChooseCubeAxes(Regs direction) {
  const Regs size = math_.Each(3, [&](size_t n) { return math_.Apply(kAbs, direction[n]); });
  const Reg is_z = math_.Apply(kLessEqual, math_.Apply(kMax, size[0], size[1]), size[2]);
  const Reg is_y = math_.Apply(kLessEqual, size[0], size[1]);
  const Reg major =
      math_.Select(is_z, direction[2], math_.Select(is_y, direction[1], direction[0], true), true);
  return {is_z, is_y, math_.Apply(kLess, major, builder_.Float(0))};
}

// A vector's components along a face's s, its t and its outward axis.
Regs Translator::OnCubeAxes(const CubeAxes& axes, Regs vector) {
  const Regs minus = math_.Each(3, [&](size_t n) { return math_.Apply(kNegate, vector[n]); });
  const Regs outward = math_.Each(
      3, [&](size_t n) { return math_.Select(axes.negative, minus[n], vector[n], true); });
  // For each of the three, on an x, a y and a z face.
  const std::array<std::array<Reg, 3>, 3> choices = {{
      {math_.Apply(kNegate, outward[2]), vector[0], outward[0]},
      {minus[1], outward[2], minus[1]},
      {outward[0], outward[1], outward[2]},
  }};
  return math_.Each(3, [&](size_t n) {
    const Reg not_z = math_.Select(axes.is_y, choices[n][1], choices[n][0], true);
    return math_.Select(axes.is_z, choices[n][2], not_z, true);
  });
}

// The quotient rule for sc / (2 * ma). Its terms are widened, since it has many spellings.
Regs Translator::CubeGradient(const CubeAxes& axes, Regs on_face, Regs gradient) {
  constexpr uint32_t kUlps = 12;
  const Regs change = OnCubeAxes(axes, gradient);
  const Reg twice = math_.Add(on_face[2], on_face[2]);
  const Reg growth = math_.Divide(change[2], on_face[2]);
  return math_.Each(2, [&](size_t n) {
    const Reg direct = math_.Widen(math_.Divide(change[n], twice), kUlps);
    const Reg coordinate = math_.Divide(on_face[n], twice);
    return math_.Subtract(direct, math_.Widen(math_.Multiply(coordinate, growth), kUlps));
  });
}

Regs Translator::TranslateSample(const Instruction& instruction) {
  const bool gathers = instruction.op == OpImageGather || instruction.op == OpImageDrefGather;
  const bool queries = instruction.op == OpImageQueryLod;
  const bool compares = Compares(instruction);
  const shader::TextureShape kind = module_.type_of(instruction.operands[0]).shape;
  const shader::ShapeInfo shape = Info(kind);
  ImageOperands extra =
      ReadImageOperands(instruction.operands.subspan(gathers || compares ? 3 : 2));
  if (module_.type_of(instruction.operands[1]).bits != 32)
    throw base::Unsupported("texture operands that are not 32 bits wide", instruction.line);
  const Regs coordinates = Operand(instruction, 1);
  const Reg zero = builder_.Int(0);
  std::array<Reg, kLookupSources> sources;
  sources.fill(zero);
  sources[kTSource] = builder_.Float(0.5F);
  std::ranges::copy(coordinates.first(shape.axes), &sources[kSSource]);
  std::ranges::copy(extra.offset, &sources[kOffsetSource]);
  if (compares) sources[kDepthSource] = Operand(instruction, 2)[0];
  if (shape.is_array && !queries) {
    // A tie may round either way.
    const Reg layer = math_.Clamp(coordinates[shape.faces > 1 ? 3 : shape.axes], builder_.Float(0),
                                  builder_.Float(1 << 16));
    sources[kFaceSource] = math_.Apply(kFloatToInt, math_.Apply(kRound, layer));
  }

  if (shape.faces > 1) {
    const CubeAxes axes = ChooseCubeAxes(coordinates);
    const Regs on_face = OnCubeAxes(axes, coordinates);
    const Reg twice = math_.Add(on_face[2], on_face[2]);
    for (int n = 0; n < 2; ++n)
      sources[kSSource + n] = math_.Add(math_.Divide(on_face[n], twice), builder_.Float(1.5F));
    const Reg not_z = math_.Select(axes.is_y, builder_.Int(2), zero, false);
    const Reg face =
        math_.Apply(kIAdd, math_.Select(axes.is_z, builder_.Int(4), not_z, false), axes.negative);
    sources[kFaceSource] =
        math_.Apply(kIAdd, math_.Apply(kIMultiply, sources[kFaceSource], builder_.Int(8)), face);
    if (!extra.gradient_x.empty()) {
      extra.gradient_x = CubeGradient(axes, on_face, extra.gradient_x);
      extra.gradient_y = CubeGradient(axes, on_face, extra.gradient_y);
    }
  } else if (instruction.op >= OpImageSampleProjImplicitLod &&
             instruction.op <= OpImageSampleProjDrefExplicitLod) {
    for (uint32_t n = 0; n < shape.axes; ++n)
      sources[kSSource + n] = math_.Divide(coordinates[n], coordinates[shape.axes]);
    if (compares)
      sources[kDepthSource] = math_.Divide(sources[kDepthSource], coordinates[shape.axes]);
  }

  const auto lookup = [&](LookupKind how, size_t end) {
    return EmitLookup(instruction, how, Regs(sources).first(end).subspan(kSSource))
        .first(module_.type(instruction.type).words);
  };
  if (gathers) {
    if (!extra.bias.empty() || !extra.level.empty()) {
      throw base::Unsupported("a gather with a level of detail", instruction.line);
    }
    if (!compares) sources[kLevelSource] = Operand(instruction, 2)[0];
    if (extra.offsets.empty()) return lookup(LookupKind::kGather, kGradientSource);
    // Each offset gives the top left texel of its own footprint.
    return math_.Each(4, [&](size_t n) {
      std::ranges::copy(extra.offsets.subspan(2 * n, 2), &sources[kOffsetSource]);
      return lookup(LookupKind::kGather, kGradientSource)[3];
    });
  }
  std::ranges::copy(extra.level.empty() ? extra.bias : extra.level, &sources[kLevelSource]);
  if (!extra.level.empty()) return lookup(LookupKind::kLevel, kGradientSource);
  const bool has_events = kind == shader::TextureShape::k2D && !queries && !compares;
  for (const bool along_y : {false, true}) {
    const Regs given = along_y ? extra.gradient_y : extra.gradient_x;
    for (uint32_t n = 0; n < shape.axes; ++n) {
      sources[kGradientSource + (along_y ? 3 : 0) + n] =
          !given.empty() ? given[n]
                         : Derivative(sources[kSSource + n],
                                      along_y ? DerivativeKind::kCoarseY : DerivativeKind::kCoarseX,
                                      has_events ? n : kNoEvent);
    }
  }
  return lookup(queries ? LookupKind::kQueryLod : LookupKind::kGradients, kLookupSources);
}

std::array<Reg, 3> Translator::TexelOf(shader::TextureShape kind, Regs coordinates, Regs sample) {
  const shader::ShapeInfo shape = Info(kind);
  const Reg zero = builder_.Int(0);
  std::array texel = {coordinates[0], shape.axes > 1 ? coordinates[1] : zero, zero};
  if (shape.axes == 3 || shape.faces > 1 || shape.is_array)
    texel[2] = coordinates[std::min(shape.axes, 2U)];
  if (shape.samples == 1) return texel;
  const Reg count = builder_.Int(shape.samples);
  const Reg first =
      math_.Apply(kIMultiply, math_.Apply(kUMin, texel[2], builder_.Int(1 << 16)), count);
  texel[2] =
      math_.Require(math_.Apply(kIAdd, first, sample[0]), math_.Apply(kULess, sample[0], count));
  return texel;
}

Regs Translator::TranslateFetch(const Instruction& instruction) {
  const shader::Type& image = module_.type_of(instruction.operands[0]);
  const ImageOperands extra = ReadImageOperands(instruction.operands.subspan(2));
  const Regs given = Operand(instruction, 1);
  const Regs moved = math_.Each(given.size(), [&](uint32_t n) {
    if (image.image_kind == shader::ResourceKind::kInputAttachment) {
      const Reg pixel = LoadBuiltIn(spv::BuiltIn::FragCoord, n, 0);
      return math_.Apply(kIAdd, given[n], math_.Apply(kFloatToInt, pixel));
    }
    return n < extra.offset.size() ? math_.Apply(kIAdd, given[n], extra.offset[n]) : given[n];
  });
  const Regs level = extra.level.empty() ? math_.One(builder_.Int(0)) : extra.level;
  return EmitLookup(instruction, LookupKind::kFetch,
                    math_.Concatenate(TexelOf(image.shape, moved, extra.sample), level));
}

Regs Translator::TranslateSize(const Instruction& instruction, Reg level) {
  const shader::ShapeInfo shape = Info(module_.type_of(instruction.operands[0]).shape);
  const Regs size = EmitLookup(instruction, LookupKind::kSize, math_.One(level));
  return math_.Each(module_.type(instruction.type).words, [&](uint32_t n) {
    return n < shape.axes ? size[n] : math_.Apply(kUDivide, size[2], builder_.Int(shape.faces));
  });
}

// To the first channel. A load from outside the image is undefined, but harmless.
Translator::Pointer Translator::PointerToTexel(const Instruction& instruction, Regs sample) {
  Pointer pointer = pointers_[meanings_[instruction.operands[0]].pointer];
  const shader::Type& image = module_.type(pointer.type);
  const uint32_t samples = Info(image.shape).samples;
  const Reg zero = builder_.Int(0);
  const Regs size = EmitLookup(instruction, LookupKind::kSize, math_.One(zero));
  const std::array<Reg, 3> texel = TexelOf(image.shape, Operand(instruction, 1), sample);
  Reg index = zero;
  Reg inside = builder_.Int(1);
  for (const int axis : {2, 1, 0}) {
    const Reg count =
        axis == 2 ? math_.Apply(kIMultiply, size[2], builder_.Int(samples)) : size[axis];
    inside = math_.LogicalAnd(inside, math_.Apply(kULess, texel[axis], count));
    const Reg nearest =
        math_.Apply(kUMin, texel[axis], math_.Apply(kISubtract, count, builder_.Int(1)));
    index = math_.Apply(kIAdd, math_.Apply(kIMultiply, index, count), nearest);
  }
  pointer.home = Home::kMemory;
  pointer.offset = math_.Apply(kIMultiply, index, builder_.Int(4 * image.channels));
  pointer.in_image = inside;
  pointer.access.max_offset = 1 << 28;
  pointer.access.is_float = image.scalar == shader::Scalar::kFloat;
  return pointer;
}

bool Translator::TranslateImageMemory(const Instruction& instruction) {
  if (instruction.op == OpImageTexelPointer) {
    Pointer pointer = PointerToTexel(instruction, Operand(instruction, 2));
    pointer.type = module_.type(instruction.type).element;
    Bind(instruction.result, pointer);
    return true;
  }
  const bool writes = instruction.op == OpImageWrite;
  if (!writes && instruction.op != OpImageRead && instruction.op != OpImageFetch) return false;
  const shader::Type& image = module_.type_of(instruction.operands[0]);
  if (!LiesInBuffer(image.image_kind)) return false;
  const Pointer texel = PointerToTexel(
      instruction, ReadImageOperands(instruction.operands.subspan(writes ? 3 : 2)).sample);
  const auto channel = [&](size_t n) {
    Pointer word = texel;
    word.start = 4 * n;
    return word;
  };
  if (writes) {
    const Regs value = Operand(instruction, 2);
    if (module_.type_of(instruction.operands[2]).bits != 32)
      throw base::Unsupported("texels that are not 32 bits wide", instruction.line);
    const Reg undefined = math_.Require(value[0], builder_.Int(0));
    Within(texel, [&] {
      for (size_t n = 0; n < image.channels; ++n)
        EmitAccess(kStore, channel(n), math_.One(n < value.size() ? value[n] : undefined));
    });
    return true;
  }
  const Reg one = texel.access.is_float ? builder_.Float(1) : builder_.Int(1);
  meanings_[instruction.result].words =
      math_.Each(module_.type(instruction.type).words, [&](size_t n) {
        const Reg missing = n == 3 ? one : builder_.Int(0);
        return math_.Require(n < image.channels ? EmitAccess(kLoad, channel(n), {})[0] : missing,
                             *texel.in_image);
      });
  return true;
}

Regs Translator::TranslateImage(const Instruction& instruction) {
  if (HasImplicitLevel(instruction) && module_.stage() != shader::Stage::kFragment)
    throw base::Unsupported("implicit derivatives outside fragment shaders", instruction.line);
  if (instruction.op >= OpImageSampleImplicitLod &&
      instruction.op <= OpImageSampleProjDrefExplicitLod)
    return TranslateSample(instruction);
  switch (instruction.op) {
    case OpImageQueryLod:
    case OpImageDrefGather:
    case OpImageGather: return TranslateSample(instruction);
    case OpImageRead:
    case OpImageFetch:
      return TranslateFetch(instruction).first(module_.type(instruction.type).words);
    case OpImageQuerySize: return TranslateSize(instruction, builder_.Int(0));
    case OpImageQuerySizeLod: return TranslateSize(instruction, Operand(instruction, 1)[0]);
    case OpImageQueryLevels:
      return EmitLookup(instruction, LookupKind::kSize, math_.One(builder_.Int(0))).last(1);
    case OpImageQuerySamples:
      return math_.One(builder_.Int(Info(module_.type_of(instruction.operands[0]).shape).samples));
    default: return {};
  }
}

}  // namespace wavediff::oracle::reference
