#include "shader/reflection.h"

#include <fmt/format.h>

#include <algorithm>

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
    } else if (type.kind == TypeKind::kScalar || type.kind == TypeKind::kVector) {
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

ResourceKind KindOf(spv::StorageClass storage, const Type& element) {
  if (storage == spv::StorageClass::Uniform) return ResourceKind::kUniformBuffer;
  if (storage == spv::StorageClass::StorageBuffer) return ResourceKind::kStorageBuffer;
  if (storage == spv::StorageClass::PushConstant) return ResourceKind::kPushConstants;
  if (element.kind == TypeKind::kSampledImage) return ResourceKind::kCombinedSampler;
  return element.kind == TypeKind::kImage ? ResourceKind::kTexture : ResourceKind::kSampler;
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
  resource.kind = KindOf(pointer.storage, element);
  resource.read_only = resource.kind != ResourceKind::kStorageBuffer || decorations.non_writable ||
                       std::ranges::all_of(element.members, [](const Member& member) {
                         return member.decorations.non_writable;
                       });
  return resource;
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
}

}  // namespace wavediff::shader
