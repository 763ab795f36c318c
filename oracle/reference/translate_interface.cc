// Inputs, outputs and the other global variables.
#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "oracle/reference/translator.h"
#include "shader/module_limits.h"

namespace wavediff::oracle::reference {
namespace {

using shader::Interpolation;
using shader::ResourceKind;
using shader::Scalar;
using shader::Varying;

[[noreturn]] void ThrowUnsupportedBuiltIn(const shader::Module& module, Id variable) {
  throw base::Unsupported(fmt::format("the built-in variable {}", module.name(variable)),
                          shader::FirstLineThatUses(module.words(), variable));
}

// False for a built-in that is not one of the outputs.
bool AddBuiltInOutput(Program& program, spv::BuiltIn built_in, uint32_t variable, uint32_t words) {
  switch (built_in) {
    case spv::BuiltIn::ClipDistance:
    case spv::BuiltIn::CullDistance:
      for (uint32_t n = 0; n < words; ++n) {
        const bool culls = built_in == spv::BuiltIn::CullDistance;
        const uint8_t index = n + (culls ? program.module->interface().clip_distances : 0);
        const OutputId id = {OutputKind::kDistance, static_cast<uint8_t>(index / 4),
                             static_cast<uint8_t>(index % 4)};
        program.outputs.push_back({variable + n, id, true});
      }
      return true;
    case spv::BuiltIn::SampleMask:
      program.outputs.push_back({variable, {OutputKind::kSampleMask}, false});
      return true;
    case spv::BuiltIn::Position:
      for (uint8_t n = 0; n < 4; ++n) {
        program.outputs.push_back({variable + n, {OutputKind::kPosition, 0, n}, true});
      }
      return true;
    case spv::BuiltIn::PointSize:
      program.outputs.push_back({variable, {OutputKind::kPointSize}, true});
      return true;
    case spv::BuiltIn::FragDepth:
      program.outputs.push_back({variable, {OutputKind::kDepth}, true});
      return true;
    default: return false;
  }
}

}  // namespace

void Translator::DeclareGlobals() {
  const auto storage_of = [&](const Instruction* variable) {
    return module_.type(variable->type).storage;
  };
  for (const Instruction* variable : module_.globals()) {
    if (storage_of(variable) == spv::StorageClass::Output) DeclareOutput(*variable);
  }
  program_.output_variables = builder_.variable_top();
  for (const Instruction* variable : module_.globals()) {
    if (storage_of(variable) == spv::StorageClass::Input) {
      DeclareInput(*variable);
    } else if (storage_of(variable) == spv::StorageClass::Private) {
      DeclareVariable(*variable);
    } else if (storage_of(variable) == spv::StorageClass::Workgroup) {
      Pointer pointer = NewPointer(variable->result, Home::kMemory, program_.shared_words * 4);
      pointer.access.space = Space::kShared;
      const uint32_t words = module_.type(pointer.type).words;
      // Vulkan allows no other initialiser than zeros.
      program_.zeroed_shared.resize(program_.shared_words += words, variable->operands.size() > 1);
      Bind(variable->result, pointer);
    }
  }
  program_.written_resources.resize(module_.interface().resources.size());
  program_.least_bytes.resize(program_.written_resources.size(), 4);
  for (uint32_t n = 0; n < program_.written_resources.size(); ++n) DeclareResource(n);
}

void Translator::DeclareResource(uint32_t index) {
  const shader::Resource& resource = module_.interface().resources[index];
  if (resource.kind == ResourceKind::kAddressed) return;
  const bool is_memory = resource.kind <= ResourceKind::kPushConstants;
  Pointer pointer = NewPointer(resource.variable, is_memory ? Home::kMemory : Home::kDescriptor, 0);
  pointer.before_element = resource.is_array;
  pointer.laid_out = true;
  pointer.access.space =
      resource.kind == ResourceKind::kPushConstants ? Space::kPushConstants : Space::kBuffer;
  pointer.access.resource = index;
  pointer.access.coherent = module_.decorations(resource.variable).coherent;
  Bind(resource.variable, pointer);
}

void Translator::DeclareOutput(const Instruction& variable) {
  const uint32_t first = builder_.variable_top();
  DeclareVariable(variable);
  if (const auto built_in = module_.decorations(variable.result).built_in) {
    if (!AddBuiltInOutput(program_, *built_in, first, builder_.variable_top() - first)) {
      ThrowUnsupportedBuiltIn(module_, variable.result);
    }
  }
  for (const shader::Member& member : module_.type(module_.type(variable.type).element).members) {
    if (member.decorations.built_in) {
      AddBuiltInOutput(program_, *member.decorations.built_in, first + member.first_word,
                       module_.type(member.type).words);
    }
  }
  for (const Varying& varying : module_.interface().outputs) {
    if (varying.variable != variable.result) continue;
    program_.outputs.push_back({first + varying.word,
                                {OutputKind::kLocation, varying.location, varying.component},
                                varying.scalar == Scalar::kFloat});
  }
}

// Every input is computed at the start, and those that are never read are dropped again.
void Translator::DeclareInput(const Instruction& variable) {
  const auto built_in = module_.decorations(variable.result).built_in;
  const Home home = built_in == spv::BuiltIn::HelperInvocation ? Home::kHelperFlag : Home::kInput;
  const Pointer pointer = NewPointer(variable.result, home, inputs_.size());
  Bind(variable.result, pointer);
  if (home == Home::kHelperFlag) return;
  const uint32_t words = module_.type(pointer.type).words;
  for (const Varying& varying : module_.interface().inputs) {
    if (varying.variable == variable.result) inputs_.push_back({LoadVarying(varying), &varying});
  }
  for (uint32_t n = inputs_.size() - pointer.start; built_in && n < words; ++n) {
    inputs_.push_back({LoadBuiltIn(*built_in, n, variable.result)});
  }
  if (inputs_.size() != pointer.start + words) ThrowUnsupportedBuiltIn(module_, variable.result);
}

Reg Translator::LoadBuiltIn(spv::BuiltIn built_in, uint32_t component, Id variable) {
  using enum spv::BuiltIn;
  constexpr std::array kKnown = {FragCoord,          FrontFacing,
                                 VertexIndex,        InstanceIndex,
                                 BaseVertex,         BaseInstance,
                                 LocalInvocationId,  LocalInvocationIndex,
                                 WorkgroupId,        NumWorkgroups,
                                 GlobalInvocationId, NumSubgroups,
                                 SubgroupId,         SubgroupLocalInvocationId,
                                 SubgroupSize,       SubgroupEqMask,
                                 SubgroupGeMask,     SubgroupGtMask,
                                 SubgroupLeMask,     SubgroupLtMask};
  // A case is one draw, to one layer and view, with one sample in each pixel.
  constexpr std::array kZeros = {SampleId, Layer, ViewportIndex, ViewIndex, DrawIndex, DeviceIndex};
  if (std::ranges::count(kZeros, built_in) != 0) return builder_.Int(0);
  if (built_in == SamplePosition) return builder_.Float(0.5F);
  if (built_in == SampleMask)
    return math_.Require(builder_.Int(1), math_.Not(builder_.Emit(Opcode::kIsHelper, {})));
  if (std::ranges::find(kKnown, built_in) == kKnown.end())
    ThrowUnsupportedBuiltIn(module_, variable);
  const bool is_position = built_in == FragCoord;
  const Reg value = builder_.Emit(Opcode::kBuiltIn, {},
                                  {static_cast<uint32_t>(built_in), component, is_position});
  return is_position && component == 3 ? math_.Divide(builder_.Float(1), value) : value;
}

Reg Translator::LoadVarying(const Varying& varying) {
  const Immediates place = {varying.location * 4U + varying.component, 0,
                            varying.scalar == Scalar::kFloat};
  if (module_.stage() == shader::Stage::kVertex)
    return builder_.Emit(Opcode::kAttribute, {}, place);
  if (varying.interpolation == Interpolation::kFlat)
    return builder_.Emit(Opcode::kPlane, {}, place);
  std::array<Reg, 2> pair;
  for (uint32_t axis = 0; axis < 2; ++axis) {
    std::optional<Reg>& known = barycentrics_[static_cast<int>(varying.interpolation) * 2 + axis];
    if (!known) known = Barycentric(varying.interpolation, axis);
    pair[axis] = *known;
  }
  return Interpolate(varying, pair[0], pair[1]);
}

Reg Translator::Barycentric(Interpolation kind, uint32_t axis) {
  return builder_.Emit(Opcode::kBarycentric, {}, {static_cast<uint32_t>(kind), axis, true});
}

// Hardware takes two steps, fused or not; the sum allows any order.
Reg Translator::Interpolate(const Varying& varying, Reg i, Reg j) {
  const auto plane = [&](uint32_t part) {
    return builder_.Emit(Opcode::kPlane, {},
                         {varying.location * 4U + varying.component, part, true});
  };
  const std::array terms = {plane(0), math_.Multiply(i, plane(1)), math_.Multiply(j, plane(2))};
  return math_.Sum(terms);
}

// At the centroid if there is no offset. An offset moves the centre's barycentrics along their
// derivatives, coarse or fine.
Reg Translator::InterpolateAt(const Varying& varying, Regs offset) {
  using enum Interpolation;
  if (varying.interpolation == kFlat) return LoadVarying(varying);
  const bool linear = varying.interpolation >= kLinearSample;
  const auto moved = [&](uint32_t axis) {
    if (offset.empty()) return Barycentric(linear ? kLinearCentroid : kPerspectiveCentroid, axis);
    const Reg centre = Barycentric(linear ? kLinearCenter : kPerspectiveCenter, axis);
    const auto along = [&](DerivativeKind coarse, DerivativeKind fine, Reg distance) {
      const Reg slope = math_.Apply(Opcode::kHull, Derivative(centre, coarse, kNoEvent),
                                    Derivative(centre, fine, kNoEvent));
      return math_.Multiply(slope, distance);
    };
    const std::array terms = {centre,
                              along(DerivativeKind::kCoarseX, DerivativeKind::kFineX, offset[0]),
                              along(DerivativeKind::kCoarseY, DerivativeKind::kFineY, offset[1])};
    return math_.Sum(terms);
  };
  const Reg i = moved(0);
  return Interpolate(varying, i, moved(1));
}

Regs Translator::TranslateInterpolateAt(Id id, Regs offset) {
  const Pointer pointer = pointers_[meanings_[id].pointer];
  if (pointer.home != Home::kInput || inputs_[pointer.start].varying == nullptr) {
    throw base::Unsupported("interpolateAt on anything but an input", module_.definition(id).line);
  }
  const uint32_t words = module_.type(pointer.type).words + pointer.access.max_offset;
  return Choose(pointer, math_.Each(words, [&](size_t n) {
    return InterpolateAt(*inputs_[pointer.start + n].varying, offset);
  }));
}

}  // namespace wavediff::oracle::reference
