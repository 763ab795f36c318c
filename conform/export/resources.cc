// A case's buffers, textures and samplers as AmberScript.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

#include "base/errors.h"
#include "conform/export/draft.h"

namespace wavediff::conform {
namespace {

using shader::Binding;
using shader::ResourceKind;
using shader::Scalar;

// Amber has no way to give the levels of an image but to render each.
constexpr std::string_view kLevelShader = R"(#version 450
layout(constant_id = 0) const int first = 0;
layout(constant_id = 1) const int width = 1;
layout(binding = 0) uniform Texels {{ {0} texels[{1}]; }};
layout(location = 0) out {0} texel;
void main() {{ texel = texels[first + int(gl_FragCoord.y) * width + int(gl_FragCoord.x)]; }}
)";

constexpr std::string_view kLevelPipeline = R"(PIPELINE graphics {0}_level{1}
  ATTACH passthrough
  ATTACH {0}_painter SPECIALIZE 0 AS int32 {2} SPECIALIZE 1 AS int32 {3}
  BIND BUFFER {0}_texels AS uniform DESCRIPTOR_SET 0 BINDING 0
  BIND BUFFER {0} AS color LOCATION 0 BASE_MIP_LEVEL {1}
  FRAMEBUFFER_SIZE {3} {4}
END

)";

bool HoldsFloats(std::span<const uint32_t> words,
                 std::span<const oracle::ExpectedMemoryWord> at_end) {
  const auto is_plain = [](uint32_t word) {
    return std::isnormal(std::bit_cast<float>(word)) || std::bit_cast<float>(word) == 0;
  };
  if (std::ranges::none_of(at_end, &oracle::ExpectedMemoryWord::written))
    return std::ranges::all_of(words, is_plain);
  return std::ranges::all_of(
             words, [](uint32_t word) { return std::isfinite(std::bit_cast<float>(word)); }) &&
         std::ranges::all_of(at_end,
                             [](const auto& word) { return !word.written || word.value.is_float; });
}

class ResourceWriter {
 public:
  ResourceWriter(const shader::Resources& resources, Draft& draft)
      : resources_(resources), draft_(draft) {}

  void Bind(const shader::Resource& resource) {
    if (resource.kind == ResourceKind::kPushConstants) {
      const std::vector<uint32_t>& words = resources_.push_constants;
      draft_.AddBuffer("push", HoldsFloats(words, {}) ? Scalar::kFloat : Scalar::kUint, 1, words);
      draft_.pipeline += "  BIND BUFFER push AS push_constant\n";
      return;
    }
    const Binding first = {resource.set, resource.binding};
    if (!bound_.insert(first).second) return;
    std::string names;
    for (Binding binding = first; binding.element < resource.count; ++binding.element) {
      names += " " + Element(resource.kind, binding);
    }
    const std::string use = Use(resource);
    draft_.pipeline +=
        fmt::format("  BIND {}{}{}{} DESCRIPTOR_SET {} BINDING {}\n",
                    resource.kind == ResourceKind::kSampler ? "SAMPLER" : "BUFFER",
                    resource.count > 1 ? "_ARRAY" : "", names, use, first.set, first.binding);
  }

 private:
  std::string Element(ResourceKind kind, Binding binding) {
    if (kind == ResourceKind::kSampler) return AddSampler(binding);
    if (kind == ResourceKind::kTexture || kind == ResourceKind::kCombinedSampler)
      return AddTexture(binding);
    return fmt::format("buffer{}", std::ranges::find(resources_.buffer_bindings, binding,
                                                     &shader::BufferBinding::binding)
                                       ->buffer);
  }

  std::string Use(const shader::Resource& resource) {
    switch (resource.kind) {
      case ResourceKind::kUniformBuffer: return " AS uniform";
      case ResourceKind::kStorageBuffer: return " AS storage";
      case ResourceKind::kTexture: return " AS sampled_image";
      case ResourceKind::kCombinedSampler:
        if (resource.count > 1)
          draft_.Note("Amber gives an array of textures one sampler: here, that of the first");
        return " AS combined_image_sampler SAMPLER " + AddSampler({resource.set, resource.binding});
      default: return "";
    }
  }

  std::string AddSampler(Binding binding) {
    constexpr std::string_view kWraps[] = {"repeat", "mirrored_repeat", "clamp_to_edge",
                                           "clamp_to_border", "mirror_clamp_to_edge"};
    const auto index = std::ranges::find(resources_.samplers, binding, &shader::Sampler::binding) -
                       resources_.samplers.begin();
    const shader::Sampler& sampler = resources_.samplers[index];
    if (sampler.mip != shader::MipFilter::kNearest)
      draft_.Note("Amber's samplers always take the nearest mip level");
    if (sampler.magnify != shader::Filter::kNearest || sampler.minify != shader::Filter::kNearest)
      draft_.Note("a GPU filters with weights of its own, so samplers take the nearest texel");
    draft_.Note(
        "lookups assume coordinates rounded to 1/256 of a texel, and a level of detail from the "
        "longer coarse gradient; near the edge of a texel or a level a GPU may choose the other");
    std::string name = fmt::format("sampler{}", index);
    draft_.declarations += fmt::format(
        "SAMPLER {} MAG_FILTER nearest MIN_FILTER nearest ADDRESS_MODE_U {} ADDRESS_MODE_V {} "
        "MAX_LOD "
        "{:.1f}\n\n",
        name, kWraps[static_cast<int>(sampler.wrap[0])], kWraps[static_cast<int>(sampler.wrap[1])],
        sampler.max_lod);
    return name;
  }

  std::string AddTexture(Binding binding) {
    const auto index = std::ranges::find(resources_.textures, binding, &shader::Texture::binding) -
                       resources_.textures.begin();
    const shader::Texture& texture = resources_.textures[index];
    if (texture.shape != shader::TextureShape::k2D)
      throw base::Unsupported("Amber has no cube textures");
    std::string name = fmt::format("texture{}", index);
    std::vector<uint32_t> words;
    std::string pipelines;
    for (size_t i = 0; i < texture.levels.size(); ++i) {
      const shader::TextureLevel& level = texture.levels[i];
      pipelines +=
          fmt::format(kLevelPipeline, name, i, words.size() / 4, level.width, level.height);
      draft_.preparation += fmt::format("RUN {}_level{} DRAW_RECT POS 0 0 SIZE {} {}\n", name, i,
                                        level.width, level.height);
      for (const shader::Vec4Bits& texel : level.texels)
        words.insert(words.end(), texel.begin(), texel.end());
    }
    draft_.AddBuffer(name + "_texels", texture.scalar, 4, words);
    draft_.declarations += fmt::format(
        "SHADER fragment {0}_painter GLSL\n{1}END\n\nBUFFER {0} FORMAT {2} MIP_LEVELS {3}\n\n{4}",
        name, fmt::format(kLevelShader, GlslType(texture.scalar, 4), words.size() / 4),
        ImageFormat(texture.scalar), texture.levels.size(), pipelines);
    return name;
  }

  const shader::Resources& resources_;
  Draft& draft_;
  std::set<Binding> bound_;
};

}  // namespace

void AddResources(const shader::Module& module, const shader::Resources& resources,
                  const oracle::Expectation& expected, Draft& draft) {
  for (size_t i = 0; i < resources.buffers.size(); ++i) {
    const bool floats =
        i < expected.buffers.size() && HoldsFloats(resources.buffers[i], expected.buffers[i]);
    draft.float_buffers.push_back(floats);
    draft.AddBuffer(fmt::format("buffer{}", i), floats ? Scalar::kFloat : Scalar::kUint, 1,
                    resources.buffers[i]);
  }
  if (!resources.textures.empty())
    draft.declarations += "SHADER vertex passthrough PASSTHROUGH\n\n";
  ResourceWriter writer(resources, draft);
  for (const shader::Resource& resource : module.interface().resources) writer.Bind(resource);
}

}  // namespace wavediff::conform
