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
  return instruction.op == OpImageSampleImplicitLod ||
         instruction.op == OpImageSampleProjImplicitLod || instruction.op == OpImageQueryLod;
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
    for (Regs* field : fields) *field = Words(operands[next++]);
  };
  take(Mask::Bias, {&result.bias});
  take(Mask::Lod, {&result.level});
  take(Mask::Grad, {&result.gradient_x, &result.gradient_y});
  take(Mask::ConstOffset, {&result.offset});
  take(Mask::Offset, {&result.offset});
  take(Mask::ConstOffsets, {&result.offsets});
  if (rest != 0) throw base::Unsupported("texture lookups with a clamped level of detail");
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
  const shader::Type& type = module_.type(instruction.type);
  program_.lookups.push_back({kind, texture.access.resource, sampler.access.resource,
                              type.scalar == shader::Scalar::kFloat,
                              HasImplicitLevel(instruction)});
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
  const bool gathers = instruction.op == OpImageGather;
  const bool is_cube =
      module_.type_of(instruction.operands[0]).shape == shader::TextureShape::kCube;
  ImageOperands extra = ReadImageOperands(instruction.operands.subspan(gathers ? 3 : 2));
  const Regs coordinates = Operand(instruction, 1);
  const Reg zero = builder_.Int(0);
  std::array<Reg, 5> point = {coordinates[0], coordinates[1], zero, zero, zero};
  if (!extra.offset.empty()) std::ranges::copy(extra.offset, point.begin() + 3);

  if (is_cube) {
    const CubeAxes axes = ChooseCubeAxes(coordinates);
    const Regs on_face = OnCubeAxes(axes, coordinates);
    const Reg twice = math_.Add(on_face[2], on_face[2]);
    for (int n = 0; n < 2; ++n)
      point[n] = math_.Add(math_.Divide(on_face[n], twice), builder_.Float(1.5F));
    const Reg not_z = math_.Select(axes.is_y, builder_.Int(2), zero, false);
    point[2] =
        math_.Apply(kIAdd, math_.Select(axes.is_z, builder_.Int(4), not_z, false), axes.negative);
    if (!extra.gradient_x.empty()) {
      extra.gradient_x = CubeGradient(axes, on_face, extra.gradient_x);
      extra.gradient_y = CubeGradient(axes, on_face, extra.gradient_y);
    }
  } else if (instruction.op == OpImageSampleProjImplicitLod ||
             instruction.op == OpImageSampleProjExplicitLod) {
    for (int n = 0; n < 2; ++n) point[n] = math_.Divide(coordinates[n], coordinates[2]);
  }

  if (gathers) {
    if (!extra.bias.empty() || !extra.level.empty()) {
      throw base::Unsupported("a gather with a level of detail", instruction.line);
    }
    const auto gather = [&] {
      return EmitLookup(instruction, LookupKind::kGather,
                        math_.Concatenate(point, Operand(instruction, 2)));
    };
    if (extra.offsets.empty()) return gather();
    // Each offset gives the top left texel of its own footprint.
    return math_.Each(4, [&](size_t n) {
      std::ranges::copy(extra.offsets.subspan(2 * n, 2), point.begin() + 3);
      return gather()[3];
    });
  }
  if (!extra.level.empty()) {
    return EmitLookup(instruction, LookupKind::kLevel, math_.Concatenate(point, extra.level));
  }
  const bool queries = instruction.op == OpImageQueryLod;
  const Regs gradients = math_.Each(5, [&](uint32_t n) {
    if (n == 0) return extra.bias.empty() ? builder_.Float(0) : extra.bias[0];
    const uint32_t component = (n - 1) % 2;
    if (!extra.gradient_x.empty()) return (n < 3 ? extra.gradient_x : extra.gradient_y)[component];
    return Derivative(point[component], n < 3 ? DerivativeKind::kCoarseX : DerivativeKind::kCoarseY,
                      is_cube || queries ? kNoEvent : component);
  });
  const Regs texel =
      EmitLookup(instruction, queries ? LookupKind::kQueryLod : LookupKind::kGradients,
                 math_.Concatenate(point, gradients));
  return texel.first(module_.type(instruction.type).words);
}

Regs Translator::TranslateImage(const Instruction& instruction) {
  if (HasImplicitLevel(instruction)) {
    if (module_.stage() != shader::Stage::kFragment)
      throw base::Unsupported("implicit derivatives outside fragment shaders", instruction.line);
    return TranslateSample(instruction);
  }
  switch (instruction.op) {
    case OpImageSampleExplicitLod:
    case OpImageSampleProjExplicitLod:
    case OpImageGather: return TranslateSample(instruction);
    case OpImageFetch: {
      const ImageOperands extra = ReadImageOperands(instruction.operands.subspan(2));
      return EmitLookup(instruction, LookupKind::kFetch, math_.Each(3, [&](size_t n) {
        if (n == 2) return extra.level.empty() ? builder_.Int(0) : extra.level[0];
        const Reg texel = Operand(instruction, 1)[n];
        return extra.offset.empty() ? texel : math_.Apply(kIAdd, texel, extra.offset[n]);
      }));
    }
    case OpImageQuerySizeLod:
      return EmitLookup(instruction, LookupKind::kSize, Operand(instruction, 1)).first(2);
    case OpImageQueryLevels:
      return EmitLookup(instruction, LookupKind::kSize, math_.One(builder_.Int(0))).last(1);
    default: return {};
  }
}

}  // namespace wavediff::oracle::reference
