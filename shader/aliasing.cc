// Variables that name the same binding or location.
#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "shader/module_limits.h"
#include "shader/reflection.h"

namespace wavediff::shader {
namespace {

using enum ResourceKind;

bool IsBuffer(const Resource& r) { return r.kind == kUniformBuffer || r.kind == kStorageBuffer; }
bool HasImage(const Resource& r) { return r.kind >= kCombinedSampler && r.kind != kSampler; }

std::string Describe(const Module& module, const Resource& resource) {
  if (HasImage(resource)) {
    constexpr std::string_view kTexels[] = {"floats", "ints", "uints"};
    const Type& type = module.type(resource.type);
    return fmt::format("'{}' (a {} texture of {})", resource.name, Info(type.shape).name,
                       kTexels[static_cast<int>(type.scalar)]);
  }
  return fmt::format("'{}' (a {})", resource.name,
                     resource.kind == kSampler         ? "sampler"
                     : resource.kind == kUniformBuffer ? "uniform buffer"
                                                       : "storage buffer");
}

uint32_t LaterLine(const Module& module, Id a, Id b) {
  return std::max(FirstLineThatUses(module.words(), a), FirstLineThatUses(module.words(), b));
}

// A texture and a sampler may be the halves of one combined descriptor.
void CheckPair(const Module& module, const Resource& a, const Resource& b) {
  const uint32_t line = LaterLine(module, a.variable, b.variable);
  const std::string both = fmt::format("{} and {} on set {}, binding {}", Describe(module, a),
                                       Describe(module, b), a.set, a.binding);
  const Type& first = module.type(a.type);
  const Type& second = module.type(b.type);
  const bool images_differ =
      HasImage(a) && HasImage(b) && (first.shape != second.shape || first.scalar != second.scalar);
  const bool kinds_clash =
      a.kind != b.kind && (IsBuffer(a) || IsBuffer(b) || std::max(a.kind, b.kind) > kSampler);
  // Each element of an array may hold another kind of image.
  if (kinds_clash || (images_differ && a.count == 1 && b.count == 1)) {
    throw base::BadInput(line,
                         fmt::format("the shader uses {}, but a descriptor cannot be both", both));
  }
  if (images_differ) throw base::Unsupported("arrays of mixed textures: " + both, line);
  if (a.count != b.count) throw base::Unsupported("arrays of different sizes: " + both, line);
  if (a.kind != b.kind && std::minmax(a.kind, b.kind) == std::minmax(kCombinedSampler, kSampler)) {
    throw base::Unsupported("a combined sampler that is also used on its own: " + both, line);
  }
}

void CheckVaryings(const Module& module, std::span<const Varying> words, bool interpolated) {
  for (const Varying& b : words) {
    for (const Varying& a : std::span(words.data(), &b)) {
      if (a.location != b.location) continue;
      const bool one_is_float = (a.scalar == Scalar::kFloat) != (b.scalar == Scalar::kFloat);
      const char* clash = a.component == b.component ? "overlap"
                          : one_is_float             ? "mix floats and integers"
                          : interpolated && a.interpolation != b.interpolation
                              ? "are interpolated differently"
                              : nullptr;
      if (clash == nullptr || !IsUsed(module, a.variable) || !IsUsed(module, b.variable)) continue;
      throw base::BadInput(LaterLine(module, a.variable, b.variable),
                           fmt::format("'{}' and '{}' {} at location {}", module.name(a.variable),
                                       module.name(b.variable), clash, a.location));
    }
  }
}

}  // namespace

bool IsUsed(const Module& module, Id variable) {
  using enum spv::Op;
  return std::ranges::any_of(module.instructions(), [&](const Instruction& use) {
    if (use.op == OpFunctionCall || use.op == OpCopyMemory)
      return std::ranges::count(use.operands, variable) != 0;
    constexpr std::array kTakePointer = {OpAccessChain, OpInBoundsAccessChain, OpLoad,      OpStore,
                                         OpArrayLength, OpImageTexelPointer,   OpCopyObject};
    return std::ranges::count(kTakePointer, use.op) != 0 && WordAt(use.operands, 0) == variable;
  });
}

bool ShareBinding(const Resource& a, const Resource& b) {
  return a.variable != b.variable && a.kind != kPushConstants && b.kind != kPushConstants &&
         a.set == b.set && a.binding == b.binding;
}

void CheckAliasing(const Module& module) {
  const Interface& interface = module.interface();
  std::vector<const Resource*> shared;
  for (const Resource& resource : interface.resources) {
    const auto shares = [&](const Resource& other) { return ShareBinding(resource, other); };
    if (std::ranges::none_of(interface.resources, shares) || !IsUsed(module, resource.variable)) {
      continue;
    }
    for (const Resource* earlier : shared) {
      if (shares(*earlier)) CheckPair(module, *earlier, resource);
    }
    shared.push_back(&resource);
  }
  CheckVaryings(module, interface.inputs, interface.stage == Stage::kFragment);
  CheckVaryings(module, interface.outputs, false);
}

}  // namespace wavediff::shader
