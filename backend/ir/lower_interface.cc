// Resources, inputs, built-in variables and outputs.
#include <fmt/format.h>

#include <algorithm>

#include "backend/ir/lowering.h"
#include "base/errors.h"

namespace wavediff::backend::ir {
namespace {

using isa::DescriptorKind;
using shader::Interpolation;
using shader::ResourceKind;
using spv::BuiltIn;

constexpr uint32_t kColorTargets = 8;
constexpr size_t kMaxResources = 4096;

uint16_t AddResource(Function& function, const Resource& resource) {
  if (function.resources.size() == kMaxResources) {
    throw base::Unsupported(fmt::format("more than {} bindings", kMaxResources));
  }
  function.resources.push_back(resource);
  return function.resources.size() - 1;
}

DescriptorKind KindOf(ResourceKind kind) {
  switch (kind) {
    case ResourceKind::kUniformBuffer:
    case ResourceKind::kAddressed:
    case ResourceKind::kUniformTexels:
    case ResourceKind::kStorageTexels:
    case ResourceKind::kStorageBuffer: return DescriptorKind::kBuffer;
    case ResourceKind::kPushConstants: return DescriptorKind::kPushConstants;
    case ResourceKind::kCombinedSampler:
    case ResourceKind::kInputAttachment:
    case ResourceKind::kStorageImage:
    case ResourceKind::kTexture: return DescriptorKind::kImage;
    case ResourceKind::kSampler: return DescriptorKind::kSampler;
  }
  return DescriptorKind::kBuffer;
}

void DeclareResource(Lowering& l, const shader::Resource& source) {
  const auto is_coherent = [](const shader::Member& member) { return member.decorations.coherent; };
  if (source.kind == ResourceKind::kAddressed) {
    const bool coherent = std::ranges::any_of(l.module.interface().pointees, [&](Id pointee) {
      return std::ranges::any_of(l.module.type(pointee).members, is_coherent);
    });
    l.addressed = AddResource(
        l.b.function(), {.set = source.set, .count = 0, .addressed = true, .coherent = coherent});
    return;
  }
  const shader::Type& type = l.module.type(source.type);
  // A shader stores to the faces of cubes as to layers.
  const bool has_faces = source.kind == ResourceKind::kStorageImage && Info(type.shape).faces > 1;
  Resource resource{.kind = KindOf(source.kind),
                    .set = source.set,
                    .binding = source.binding,
                    .count = source.count,
                    .storage = source.kind == ResourceKind::kStorageBuffer,
                    .coherent = l.module.decorations(source.variable).coherent ||
                                std::ranges::any_of(type.members, is_coherent),
                    .shape = has_faces ? shader::TextureShape::k2DArray : type.shape,
                    .scalar = type.scalar};
  Pointer pointer{
      .space = type.kind == shader::TypeKind::kStruct ? Space::kBuffer : Space::kDescriptor,
      .variable = source.variable,
      .type = l.module.type_of(source.variable).element,
      .descriptor = {AddResource(l.b.function(), resource),
                     source.is_array ? kNoValue : l.b.Word(0)}};
  pointer.sampler = pointer.descriptor;
  if (source.kind == ResourceKind::kCombinedSampler) {
    resource.kind = DescriptorKind::kSampler;
    pointer.sampler.resource = AddResource(l.b.function(), resource);
  }
  l.SetPointer(source.variable, pointer);
}

// Variables that name the same binding are the same memory, so they share what is known of it.
void ShareAliasedBuffers(Lowering& l) {
  std::vector<Resource>& resources = l.b.function().resources;
  for (const shader::Resource& source : l.module.interface().resources) {
    if (source.kind != ResourceKind::kStorageBuffer) continue;
    Pointer pointer = l.pointer(source.variable);
    const auto first = std::ranges::find_if(resources, [&](const Resource& other) {
      return other.storage && other.set == source.set && other.binding == source.binding &&
             other.count == source.count;
    });
    first->coherent |= resources[pointer.descriptor.resource].coherent;
    pointer.descriptor.resource = first - resources.begin();
    l.SetPointer(source.variable, pointer);
  }
}

uint16_t AttributeResource(Function& function, uint32_t location) {
  const auto known = std::ranges::find_if(function.resources, [&](const Resource& resource) {
    return resource.kind == DescriptorKind::kAttribute && resource.binding == location;
  });
  if (known != function.resources.end()) return known - function.resources.begin();
  return AddResource(function, {.kind = DescriptorKind::kAttribute, .binding = location});
}

// A main part gets it as an argument. A whole shader computes it in place, but for attributes,
// which it fetches once, at the top.
Value Read(Lowering& l, const LaneInput& input) {
  const bool is_main = l.b.function().part == Part::kMain;
  if (!is_main && input.kind != LaneInput::Kind::kAttribute) {
    return EmitLaneInput(l.b, l.options.state, input);
  }
  const auto known = std::ranges::find(l.lane_inputs, input, &std::pair<LaneInput, Value>::first);
  if (known != l.lane_inputs.end()) return known->second;
  const Instruction argument{.op = Op::kArgument,
                             .literal = static_cast<uint32_t>(l.lane_inputs.size())};
  const Value value = is_main ? l.b.Emit(argument, {}) : EmitLaneInput(l.b, l.options.state, input);
  l.lane_inputs.emplace_back(input, value);
  return value;
}

Value Interpolate(Builder& b, const shader::Varying& varying, Value i, Value j) {
  return b.Emit(
      {.op = Op::kInterpolate, .component = varying.component, .literal = varying.location},
      {i, j});
}

Value ReadVarying(Lowering& l, const shader::Varying& varying) {
  if (l.module.stage() == shader::Stage::kVertex) {
    return Read(l, {LaneInput::Kind::kAttribute,
                    AttributeResource(l.b.function(), varying.location), varying.component});
  }
  const LaneInput input{LaneInput::Kind::kVarying, varying.location, varying.component,
                        varying.interpolation};
  if (varying.location < kColorInputs) return Read(l, input);
  if (varying.interpolation == Interpolation::kFlat) return EmitLaneInput(l.b, {}, input);
  const auto barycentrics = static_cast<Launch>(varying.interpolation);
  const Value i = ReadLaunch(l, barycentrics, 0);
  return Interpolate(l.b, varying, i, ReadLaunch(l, barycentrics, 1));
}

const shader::Varying& FindVarying(Lowering& l, const Spirv& instruction, Id variable,
                                   uint32_t word) {
  const auto& inputs = l.module.interface().inputs;
  const auto found = std::ranges::find_if(inputs, [&](const shader::Varying& varying) {
    return varying.variable == variable && varying.word == word;
  });
  if (found == inputs.end()) ThrowUnsupported(instruction, "this use of a built-in input");
  return *found;
}

Value LocalId(Lowering& l, uint32_t axis) {
  if (l.b.function().workgroup_size[axis] == 1) return l.b.Word(0);
  return ReadLaunch(l, Launch::kLocalId, axis);
}

Value SubgroupMask(Lowering& l, BuiltIn mask, uint32_t word) {
  Builder& b = l.b;
  if (word * 32 >= l.options.wave_size) return b.Word(0);
  const Value lane = b(Op::kLaneIndex);
  const Value below = LanesBelow(b, lane, word);
  const Value up_to = LanesBelow(b, b(Op::kIAdd, lane, b.Word(1)), word);
  switch (mask) {
    case BuiltIn::SubgroupLtMask: return below;
    case BuiltIn::SubgroupLeMask: return up_to;
    case BuiltIn::SubgroupGeMask: return b(Op::kNot, below);
    case BuiltIn::SubgroupGtMask: return b(Op::kNot, up_to);
    default: return b(Op::kXor, below, up_to);
  }
}

Value ReadBuiltIn(Lowering& l, const Spirv& instruction, Id variable, uint32_t word) {
  Builder& b = l.b;
  const std::array<uint32_t, 3> size = b.function().workgroup_size;
  const uint32_t wave_size = l.options.wave_size;
  const auto sum = [&](Launch id, Launch base) {
    const Value first = ReadLaunch(l, id);
    return b(Op::kIAdd, first, ReadLaunch(l, base));
  };
  switch (const BuiltIn built_in = *l.module.decorations(variable).built_in) {
    case BuiltIn::FragCoord: {
      const Value value = ReadLaunch(l, Launch::kPosition, word);
      return word == 3 ? b(Op::kRcp, value) : value;
    }
    case BuiltIn::FrontFacing: return b(Op::kINe, ReadLaunch(l, Launch::kFrontFace), b.Word(0));
    case BuiltIn::HelperInvocation: return b(Op::kIsHelper);
    case BuiltIn::VertexIndex: return sum(Launch::kVertexId, Launch::kBaseVertex);
    case BuiltIn::InstanceIndex: return sum(Launch::kInstanceId, Launch::kBaseInstance);
    case BuiltIn::BaseVertex: return ReadLaunch(l, Launch::kBaseVertex);
    case BuiltIn::BaseInstance: return ReadLaunch(l, Launch::kBaseInstance);
    case BuiltIn::LocalInvocationId: return LocalId(l, word);
    case BuiltIn::LocalInvocationIndex: return LocalIndex(l);
    case BuiltIn::WorkgroupId: return ReadLaunch(l, Launch::kWorkgroupId, word);
    case BuiltIn::NumWorkgroups: return ReadLaunch(l, Launch::kWorkgroupCount, word);
    case BuiltIn::GlobalInvocationId: {
      const Value first =
          b(Op::kIMul, ReadLaunch(l, Launch::kWorkgroupId, word), b.Word(size[word]));
      return b(Op::kIAdd, first, LocalId(l, word));
    }
    // A case is one draw, to one layer and view, with one sample in each pixel.
    case BuiltIn::SampleId:
    case BuiltIn::Layer:
    case BuiltIn::ViewportIndex:
    case BuiltIn::ViewIndex:
    case BuiltIn::DrawIndex:
    case BuiltIn::DeviceIndex: return b.Word(0);
    case BuiltIn::SamplePosition: return b.Float(0.5);
    case BuiltIn::SampleMask: return b.Word(1);
    case BuiltIn::PointCoord:
    case BuiltIn::PrimitiveId:
    case BuiltIn::ClipDistance:
    case BuiltIn::CullDistance: return ReadVarying(l, FindVarying(l, instruction, variable, word));
    case BuiltIn::SubgroupSize: return b.Word(wave_size);
    case BuiltIn::SubgroupLocalInvocationId: return b(Op::kLaneIndex);
    case BuiltIn::NumSubgroups: return b.Word((size[0] * size[1] * size[2] - 1) / wave_size + 1);
    case BuiltIn::SubgroupId: return b(Op::kUDiv, LocalIndex(l), b.Word(wave_size));
    case BuiltIn::SubgroupEqMask:
    case BuiltIn::SubgroupGeMask:
    case BuiltIn::SubgroupGtMask:
    case BuiltIn::SubgroupLeMask:
    case BuiltIn::SubgroupLtMask: return SubgroupMask(l, built_in, word);
    default: ThrowUnsupported(instruction, std::string(l.module.name(variable)).c_str());
  }
}

using Outputs = std::vector<std::pair<LaneOutput, Value>>;

void AddBuiltInOutput(Lowering& l, BuiltIn built_in, std::string_view name, Slot first,
                      uint32_t words, Outputs& outputs) {
  for (uint32_t i = 0; i < words; ++i) {
    if (!l.output_written[first + i]) continue;
    LaneOutput output{.component = static_cast<uint8_t>(i)};
    switch (built_in) {
      case BuiltIn::Position: output.target = kPosition; break;
      case BuiltIn::PointSize: output.target = kPointSize; break;
      case BuiltIn::FragDepth: output.target = kDepth; break;
      case BuiltIn::SampleMask: output = {kDepth, 2}; break;
      case BuiltIn::ClipDistance:
      case BuiltIn::CullDistance: {
        const uint32_t n =
            i + (built_in == BuiltIn::CullDistance ? l.module.interface().clip_distances : 0);
        if (n >= shader::kMaxDistances)
          throw base::Unsupported("more than 8 clip and cull distances");
        output = {static_cast<uint8_t>(kDistances + n / 4), static_cast<uint8_t>(n % 4)};
        break;
      }
      default: throw base::Unsupported(std::string(name));
    }
    outputs.emplace_back(output, l.variables.Get(first + i));
  }
}

void AddBuiltInOutputs(Lowering& l, Id variable, Outputs& outputs) {
  const Pointer pointer = l.pointer(variable);
  const shader::Type& type = l.module.type(pointer.type);
  if (const auto built_in = l.module.decorations(variable).built_in) {
    AddBuiltInOutput(l, *built_in, l.module.name(variable), pointer.base, type.words, outputs);
  }
  for (const shader::Member& member : type.members) {
    if (!member.decorations.built_in) continue;
    AddBuiltInOutput(l, *member.decorations.built_in, member.name, pointer.base + member.first_word,
                     l.module.type(member.type).words, outputs);
  }
}

}  // namespace

Value ReadLaunch(Lowering& l, Launch launch, uint32_t word) {
  if (!IsPerLane(launch)) return l.b.Input(launch, word);
  return Read(l, {.index = static_cast<uint16_t>(launch), .component = static_cast<uint8_t>(word)});
}

Value LocalIndex(Lowering& l) {
  Builder& b = l.b;
  Value index = LocalId(l, 2);
  for (const uint32_t axis : {1, 0}) {
    index = b(Op::kIMul, index, b.Word(b.function().workgroup_size[axis]));
    index = b(Op::kIAdd, index, LocalId(l, axis));
  }
  return index;
}

void DeclareInterface(Lowering& l) {
  const shader::Module& module = l.module;
  for (const shader::Resource& resource : module.interface().resources)
    DeclareResource(l, resource);
  ShareAliasedBuffers(l);
  if (l.options.state.polygon_stipple && module.stage() == shader::Stage::kFragment) {
    AddResource(l.b.function(), {.kind = DescriptorKind::kStipple});
  }
  for (const Spirv* variable : module.globals()) {
    const shader::Type& type = module.type(variable->type);
    if (type.storage == spv::StorageClass::Input) {
      l.SetPointer(variable->result,
                   {.space = Space::kInput, .variable = variable->result, .type = type.element});
    } else if (type.storage == spv::StorageClass::Output) {
      l.output_written.resize(l.variables.count() + module.type(type.element).words);
      DeclareVariable(l, *variable);
    }
  }
  for (const Spirv* variable : module.globals()) {
    const spv::StorageClass storage = module.type(variable->type).storage;
    if (storage == spv::StorageClass::Private || storage == spv::StorageClass::Workgroup) {
      DeclareVariable(l, *variable);
    }
  }
  if (module.stage() != shader::Stage::kVertex) return;
  for (const shader::Varying& attribute : module.interface().inputs) ReadVarying(l, attribute);
}

Value ReadInput(Lowering& l, const Spirv& instruction, Id variable, uint32_t word) {
  if (l.module.decorations(variable).built_in) return ReadBuiltIn(l, instruction, variable, word);
  return ReadVarying(l, FindVarying(l, instruction, variable, word));
}

void LowerInterpolateAt(Lowering& l, const Spirv& instruction, const Pointer& input, Words offset) {
  Builder& b = l.b;
  if (input.space != Space::kInput)
    ThrowUnsupported(instruction, "interpolating a copy of an input");
  const auto barycentric = [&](bool linear, uint32_t word) {
    if (offset.empty()) {
      return ReadLaunch(l, linear ? Launch::kLinearCentroid : Launch::kPerspectiveCentroid, word);
    }
    const Value center =
        ReadLaunch(l, linear ? Launch::kLinearCenter : Launch::kPerspectiveCenter, word);
    const Value moved = b(Op::kFMad, b(Op::kDdxCoarse, center), offset[0], center);
    return b(Op::kFMad, b(Op::kDdyCoarse, center), offset[1], moved);
  };
  const auto read = [&](uint32_t word) {
    const shader::Varying& varying = FindVarying(l, instruction, input.variable, word);
    if (varying.interpolation == Interpolation::kFlat) return ReadVarying(l, varying);
    const bool linear = varying.interpolation >= Interpolation::kLinearSample;
    const Value i = barycentric(linear, 0);
    return Interpolate(b, varying, i, barycentric(linear, 1));
  };
  l.DefineEach(instruction, [&](uint32_t i) { return SelectWord(b, input, i, read); });
}

Outputs CollectOutputs(Lowering& l) {
  const bool is_vertex = l.module.stage() == shader::Stage::kVertex;
  Outputs outputs;
  for (const Spirv* variable : l.module.globals()) {
    if (l.module.type(variable->type).storage != spv::StorageClass::Output) continue;
    AddBuiltInOutputs(l, variable->result, outputs);
  }
  for (const shader::Varying& varying : l.module.interface().outputs) {
    const Slot slot = l.pointer(varying.variable).base + varying.word;
    if (!l.output_written[slot]) continue;
    if (!is_vertex && varying.location >= kColorTargets) {
      throw base::Unsupported(fmt::format("more than {} colour outputs", kColorTargets));
    }
    const auto target = static_cast<uint8_t>((is_vertex ? kParameter : kColor) + varying.location);
    outputs.emplace_back(LaneOutput{target, varying.component}, l.variables.Get(slot));
  }
  const auto key = &Outputs::value_type::first;
  // The chip waits for a position whether or not the shader has one.
  for (uint8_t i = 0; is_vertex && i < 4; ++i) {
    const LaneOutput position{kPosition, i};
    if (std::ranges::count(outputs, position, key) == 0)
      outputs.emplace_back(position, l.b.Word(0));
  }
  // Its other position exports have no gap between them.
  for (uint8_t target = kDistances; is_vertex && target > kPosition; --target) {
    const auto has = [&](int wanted) {
      return std::ranges::any_of(outputs,
                                 [&](const auto& each) { return each.first.target == wanted; });
    };
    if (has(target + 1) && !has(target)) outputs.emplace_back(LaneOutput{target}, l.b.Word(0));
  }
  std::ranges::sort(outputs);
  outputs.erase(std::ranges::unique(outputs, {}, key).begin(), outputs.end());
  return outputs;
}

}  // namespace wavediff::backend::ir
