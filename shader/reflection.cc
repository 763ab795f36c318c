#include "shader/reflection.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/errors.h"
#include "shader/limits.h"
#include "shader/module_limits.h"

namespace wavediff::shader {
namespace {

Interpolation InterpolationOf(const Decorations& qualifiers) {
  using enum Interpolation;
  if (qualifiers.flat) return kFlat;
  if (qualifiers.sample) return qualifiers.no_perspective ? kLinearSample : kPerspectiveSample;
  if (qualifiers.centroid)
    return qualifiers.no_perspective ? kLinearCentroid : kPerspectiveCentroid;
  return qualifiers.no_perspective ? kLinearCenter : kPerspectiveCenter;
}

// Gives each word of one variable its location: a vector takes one, and aggregates take theirs in
// order, unless a member names its own.
class VaryingWalker {
 public:
  VaryingWalker(const Module& module, Id variable, std::vector<Varying>& varyings)
      : module_(module),
        variable_(variable),
        varyings_(varyings),
        location_(module.decorations(variable).location.value_or(0)) {}

  void Walk(const Type& type, const Decorations& qualifiers) {
    if (qualifiers.built_in || type.words == 0) {
      word_ += type.words;
    } else if (type.kind == TypeKind::kStruct) {
      for (const Member& member : type.members) WalkMember(member, qualifiers);
    } else if (type.kind <= TypeKind::kVector || type.kind == TypeKind::kAddress) {
      AddVector(type, qualifiers);
    } else {
      for (uint32_t i = 0; i < type.count; ++i) Walk(module_.type(type.element), qualifiers);
    }
  }

 private:
  void WalkMember(const Member& member, const Decorations& outer) {
    Decorations qualifiers = member.decorations;
    qualifiers.flat |= outer.flat;
    qualifiers.no_perspective |= outer.no_perspective;
    qualifiers.centroid |= outer.centroid;
    qualifiers.sample |= outer.sample;
    location_ = qualifiers.location.value_or(location_);
    Walk(module_.type(member.type), qualifiers);
  }

  void AddVector(const Type& type, const Decorations& qualifiers) {
    if (type.bits != 32) {
      throw base::Unsupported("inputs and outputs that are not 32 bits wide",
                              FirstLineThatUses(module_.words(), variable_));
    }
    if (location_ >= kMaxLocations) {
      throw base::BadInput(FirstLineThatUses(module_.words(), variable_),
                           fmt::format("'{}' is past the limit of {} locations",
                                       module_.name(variable_), kMaxLocations));
    }
    for (uint32_t i = 0; i < type.words; ++i) {
      varyings_.push_back({.variable = variable_,
                           .word = word_++,
                           .location = static_cast<uint8_t>(location_),
                           .component = static_cast<uint8_t>(qualifiers.component + i),
                           .scalar = type.scalar,
                           .interpolation = type.scalar == Scalar::kFloat
                                                ? InterpolationOf(qualifiers)
                                                : Interpolation::kFlat});
    }
    ++location_;
  }

  const Module& module_;
  Id variable_;
  std::vector<Varying>& varyings_;
  uint32_t location_;
  uint32_t word_ = 0;
};

ResourceKind KindOf(spv::StorageClass storage, const Type& element, bool is_buffer_block) {
  if (storage == spv::StorageClass::StorageBuffer || is_buffer_block)
    return ResourceKind::kStorageBuffer;
  if (storage == spv::StorageClass::Uniform) return ResourceKind::kUniformBuffer;
  if (storage == spv::StorageClass::PushConstant) return ResourceKind::kPushConstants;
  if (element.kind == TypeKind::kSampler) return ResourceKind::kSampler;
  return element.kind == TypeKind::kSampledImage && element.image_kind == ResourceKind::kTexture
             ? ResourceKind::kCombinedSampler
             : element.image_kind;
}

bool IsArray(const Type& type) {
  return type.kind == TypeKind::kArray || type.kind == TypeKind::kRuntimeArray;
}

Resource ReflectResource(const Module& module, Id variable) {
  const Type& pointer = module.type_of(variable);
  const Decorations& decorations = module.decorations(variable);
  Resource resource{.variable = variable,
                    .type = pointer.element,
                    .set = decorations.set,
                    .binding = decorations.binding,
                    .name = std::string(module.name(variable))};
  if (const Type& array = module.type(pointer.element); IsArray(array)) {
    resource.is_array = true;
    resource.type = array.element;
    resource.count = array.kind == TypeKind::kArray ? array.count : kUnsizedArrayCount;
  }
  const Type& element = module.type(resource.type);
  if (IsArray(element)) throw base::Unsupported("arrays of arrays of buffers or samplers");
  if (resource.name.empty()) resource.name = module.name(resource.type);
  if (resource.count > kMaxDescriptorArray) {
    throw base::BadInput(FirstLineThatUses(module.words(), variable),
                         fmt::format("'{}' has more than the limit of {} elements", resource.name,
                                     kMaxDescriptorArray));
  }
  resource.kind = KindOf(pointer.storage, element, module.decorations(resource.type).buffer_block);
  const auto is_constant = [](const Member& member) { return member.decorations.non_writable; };
  const bool is_writable = resource.kind == ResourceKind::kStorageBuffer
                               ? !std::ranges::all_of(element.members, is_constant)
                               : resource.kind == ResourceKind::kStorageImage ||
                                     resource.kind == ResourceKind::kStorageTexels;
  resource.read_only = !is_writable || decorations.non_writable;
  return resource;
}

// Adds what the references within a type point to.
void FindPointees(const Module& module, Id id, std::vector<bool>& seen, std::vector<Id>& pointees) {
  if (seen[id]) return;
  seen[id] = true;
  const Type& type = module.type(id);
  if (type.kind == TypeKind::kAddress) {
    if (std::ranges::count(pointees, type.element) == 0) pointees.push_back(type.element);
  } else if (IsArray(type)) {
    FindPointees(module, type.element, seen, pointees);
  }
  for (const Member& member : type.members) FindPointees(module, member.type, seen, pointees);
}

void ReflectAddresses(const Module& module, Interface& interface) {
  const auto is_address = [&](const Instruction& each) {
    return each.op == spv::Op::OpTypePointer && module.type(each.result).kind == TypeKind::kAddress;
  };
  if (std::ranges::none_of(module.instructions(), is_address)) return;
  std::vector<bool> seen(module.bound());
  std::vector<Id>& pointees = interface.pointees;
  for (const Resource& resource : interface.resources)
    FindPointees(module, resource.type, seen, pointees);
  for (size_t n = 0; n < pointees.size(); ++n) FindPointees(module, pointees[n], seen, pointees);
  if (pointees.size() > kMaxDescriptorArray)
    throw base::BadInput(
        1, fmt::format("references point to more than the limit of {} types", kMaxDescriptorArray));
  interface.resources.push_back({.kind = ResourceKind::kAddressed,
                                 .set = kAddressedSet,
                                 .is_array = true,
                                 .count = std::max<uint32_t>(pointees.size(), 1),
                                 .name = "referenced"});
}

// Calls visit(variable, words) for each variable or member that is this built-in.
void ForBuiltIn(const Module& module, spv::BuiltIn built_in, auto visit) {
  for (const Instruction* variable : module.globals()) {
    const Type& type = module.type(module.type(variable->type).element);
    if (module.decorations(variable->result).built_in == built_in)
      visit(variable->result, type.words);
    for (const Member& member : type.members) {
      if (member.decorations.built_in == built_in)
        visit(variable->result, module.type(member.type).words);
    }
  }
}

bool Declares(const Module& module, spv::Capability capability) {
  return FindInstruction(module.words(), [&](spv::Op op, std::span<const uint32_t> operands) {
           return op == spv::Op::OpMemoryModel ||
                  (op == spv::Op::OpCapability && operands[0] == static_cast<uint32_t>(capability));
         })->size() == 1;
}

// They take the highest locations that are free, and cull distances go on from clip distances.
void ReflectBuiltInVaryings(const Module& module, Interface& interface) {
  using enum spv::BuiltIn;
  std::vector<Varying>& inputs = interface.inputs;
  Varying next{.location = kMaxLocations};
  const auto add = [&](spv::BuiltIn built_in, BuiltInVarying kind) {
    ForBuiltIn(module, built_in, [&](Id variable, uint32_t words) {
      for (uint32_t word = 0; word < words; ++word, ++next.component) {
        if (std::exchange(next.built_in, kind) != kind || next.component == 4) {
          next.component = 0;
          do {
            if (next.location-- == 0)
              throw base::Unsupported("built-in inputs where every location is taken");
          } while (std::ranges::count(inputs, next.location, &Varying::location) != 0);
        }
        const bool is_id = kind == BuiltInVarying::kPrimitiveId;
        next.variable = variable;
        next.word = word;
        next.scalar = is_id ? Scalar::kInt : Scalar::kFloat;
        next.interpolation = is_id ? Interpolation::kFlat : Interpolation::kPerspectiveCenter;
        inputs.push_back(next);
      }
    });
  };
  add(PointCoord, BuiltInVarying::kPointCoord);
  add(PrimitiveId, BuiltInVarying::kPrimitiveId);
  add(ClipDistance, BuiltInVarying::kDistance);
  add(CullDistance, BuiltInVarying::kDistance);
}

}  // namespace

void ReflectVariables(const Module& module, Interface& interface) {
  using enum spv::StorageClass;
  for (const Instruction* variable : module.globals()) {
    const Type& pointer = module.type(variable->type);
    switch (pointer.storage) {
      case Input:
      case Output:
        VaryingWalker(module, variable->result,
                      pointer.storage == Input ? interface.inputs : interface.outputs)
            .Walk(module.type(pointer.element), module.decorations(variable->result));
        break;
      case Uniform:
      case StorageBuffer:
      case PushConstant:
      case UniformConstant:
        interface.resources.push_back(ReflectResource(module, variable->result));
        break;
      case Private:
      case Workgroup: break;
      default:
        throw base::Unsupported(
            fmt::format("the storage class of '{}'", module.name(variable->result)));
    }
  }
  ReflectAddresses(module, interface);
  if (interface.stage == Stage::kFragment) ReflectBuiltInVaryings(module, interface);
  // gl_PerVertex has a clip distance even if the shader has no use for it.
  if (interface.stage == Stage::kVertex && Declares(module, spv::Capability::ClipDistance)) {
    ForBuiltIn(module, spv::BuiltIn::ClipDistance,
               [&](Id /*variable*/, uint32_t words) { interface.clip_distances = words; });
  }
}

}  // namespace wavediff::shader
