#include "backend/aco/requests.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "shader/case/make_inputs.h"
#include "shader/frontend.h"
#include "shader/limits.h"
#include "shader/reflection.h"

namespace wavediff::backend::aco {
namespace {

constexpr uint32_t kMostSets = 32;
constexpr uint32_t kMostBindings = 1 << 16;
constexpr uint32_t kMostPushWords = 64;
constexpr uint32_t kMostColors = 8;

void RequireAtMost(uint64_t count, uint64_t most, std::string_view what) {
  if (count > most) throw base::Unsupported(fmt::format("more than {} {}", most, what));
}

// Inputs that the other stage does not write all look the same in the launch.
void RequireDistinct(const shader::Module& module, std::span<const shader::Varying> built_ins) {
  std::set<uint8_t> locations;
  for (const shader::Varying& input : built_ins) {
    if (input.built_in != shader::BuiltInVarying::kPointCoord) locations.insert(input.location);
  }
  RequireAtMost(locations.size(), 1,
                "vector of distances and primitive ids among the inputs, with RADV");
  for (const shader::Instruction* variable : module.globals()) {
    if (module.decorations(variable->result).built_in == spv::BuiltIn::ViewportIndex)
      throw base::Unsupported("gl_ViewportIndex, with RADV");
  }
}

}  // namespace

Partners MakePartners() {
  std::string writes;
  std::string reads;
  for (uint32_t n = 0; n < shader::kMaxLocations; ++n) {
    writes += fmt::format("v[{0}] = vec4(gl_VertexIndex + {0});\n", n);
    reads += fmt::format(" + v[{}].x", n);
  }
  return {shader::CompileGlsl(fmt::format("#version 450\nlayout(location = 0) out vec4 v[{}];\n"
                                          "void main() {{\n{}gl_Position = v[0];\n}}\n",
                                          shader::kMaxLocations, writes),
                              shader::Stage::kVertex),
          shader::CompileGlsl(fmt::format("#version 450\nlayout(location = 0) in vec4 v[{}];\n"
                                          "layout(location = 0) out vec4 color;\n"
                                          "void main() {{ color = vec4(0.0{}); }}\n",
                                          shader::kMaxLocations, reads),
                              shader::Stage::kFragment)};
}

Request RequestFor(const CompileJob& job, const vulkan::Demands& demands) {
  if (job.options.state.polygon_stipple) throw base::Unsupported("polygon stipple, in Vulkan");
  if (job.options.state.force_per_sample)
    throw base::Unsupported("forced per-sample interpolation, in Vulkan");
  const shader::Module& module = *job.module;
  const shader::Interface& interface = module.interface();
  const std::vector<shader::Resource> resources = vulkan::UsedResources(module);
  Request request = {.stage = interface.stage,
                     .words = WithDemands(module, demands),
                     .slots = vulkan::SlotsOf(resources)};
  for (const shader::Resource& resource : resources) {
    if (resource.kind == shader::ResourceKind::kAddressed) continue;
    RequireAtMost(uint64_t{resource.set} + 1, kMostSets, "descriptor sets");
    RequireAtMost(uint64_t{resource.binding} + 1, kMostBindings, "bindings in a set");
    if (resource.kind == shader::ResourceKind::kPushConstants)
      request.push_words = shader::WordsOfBlock(module, resource);
  }
  RequireAtMost(request.push_words, kMostPushWords, "words of push constants");
  uint64_t shared_bytes = 0;
  for (const shader::Instruction* variable : module.globals()) {
    const shader::Type& pointer = module.type(variable->type);
    if (pointer.storage == spv::StorageClass::Workgroup && IsUsed(module, variable->result))
      shared_bytes += uint64_t{module.type(pointer.element).words} *
                      std::min(module.type(pointer.element).scalar_bytes(), 4U);
  }
  RequireAtMost(shared_bytes, job.chip->lds_bytes, "bytes of shared memory");
  for (const shader::Varying& input : interface.inputs) {
    if (input.built_in != shader::BuiltInVarying::kNone) request.built_ins.push_back(input);
    if (interface.stage == shader::Stage::kVertex &&
        std::ranges::count(request.attributes, input.location, &vulkan::Attribute::location) == 0)
      request.attributes.push_back({input.location, input.scalar});
  }
  RequireDistinct(module, request.built_ins);
  for (const shader::Varying& output : interface.outputs) {
    if (interface.stage != shader::Stage::kFragment) break;
    RequireAtMost(output.location + 1, kMostColors, "colour attachments");
    request.color_formats.resize(
        std::max<size_t>(request.color_formats.size(), output.location + 1));
    request.color_formats[output.location] = vulkan::WideFormat(output.scalar);
  }
  return request;
}

bool SeesSubgroupSize(const shader::Module& module) {
  using enum spv::BuiltIn;
  const auto is_sized = [&](const shader::Instruction* variable) {
    const std::optional<spv::BuiltIn> built_in = module.decorations(variable->result).built_in;
    return built_in == SubgroupSize || built_in == SubgroupGeMask || built_in == SubgroupGtMask;
  };
  return std::ranges::any_of(module.globals(), is_sized);
}

}  // namespace wavediff::backend::aco
