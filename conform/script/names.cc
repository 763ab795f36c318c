#include "conform/script/names.h"

#include <algorithm>
#include <cctype>
#include <optional>

namespace wavediff::conform {
namespace {

// Lists of names are one string, in the order of the enumeration. A slash separates synonyms.
constexpr std::string_view kTopologies =
    "POINT_LIST/POINTS LINE_LIST/LINES LINE_STRIP TRIANGLE_LIST/TRIANGLES TRIANGLE_STRIP "
    "TRIANGLE_FAN LINE_LIST_WITH_ADJACENCY/LINES_ADJACENCY "
    "LINE_STRIP_WITH_ADJACENCY/LINE_STRIP_ADJACENCY "
    "TRIANGLE_LIST_WITH_ADJACENCY/TRIANGLES_ADJACENCY "
    "TRIANGLE_STRIP_WITH_ADJACENCY/TRIANGLE_STRIP_ADJACENCY LINE_LOOP QUADS QUAD_STRIP POLYGON "
    "PATCH_LIST/PATCHES";
constexpr std::string_view kCompareOps =
    "NEVER LESS EQUAL LESS_OR_EQUAL/LEQUAL GREATER NOT_EQUAL/NOTEQUAL GREATER_OR_EQUAL/GEQUAL "
    "ALWAYS";
constexpr std::string_view kStencilOps =
    "KEEP ZERO REPLACE INCREMENT_AND_CLAMP DECREMENT_AND_CLAMP INVERT INCREMENT_AND_WRAP "
    "DECREMENT_AND_WRAP";
constexpr std::string_view kBlendFactors =
    "ZERO ONE SRC_COLOR ONE_MINUS_SRC_COLOR DST_COLOR ONE_MINUS_DST_COLOR SRC_ALPHA "
    "ONE_MINUS_SRC_ALPHA DST_ALPHA ONE_MINUS_DST_ALPHA CONSTANT_COLOR ONE_MINUS_CONSTANT_COLOR "
    "CONSTANT_ALPHA ONE_MINUS_CONSTANT_ALPHA SRC_ALPHA_SATURATE "
    "SRC1_COLOR/ONE_MINUS_SRC1_COLOR/SRC1_ALPHA/ONE_MINUS_SRC1_ALPHA";
constexpr std::string_view kBlendOps =
    "ADD SUBTRACT/SUBSTRACT REVERSE_SUBTRACT/REVERSE_SUBSTRACT MIN MAX";
constexpr std::string_view kLogicOps =
    "CLEAR AND AND_REVERSE COPY AND_INVERTED NO_OP XOR OR NOR EQUIVALENT INVERT OR_REVERSE "
    "COPY_INVERTED OR_INVERTED NAND SET";

constexpr std::string_view kVulkanFeatures =
    "depthBiasClamp depthBounds depthClamp fillModeNonSolid fragmentStoresAndAtomics "
    "fullDrawIndexUint32 independentBlend largePoints logicOp sampleRateShading "
    "shaderImageGatherExtended shaderSampledImageArrayDynamicIndexing "
    "shaderStorageBufferArrayDynamicIndexing shaderUniformBufferArrayDynamicIndexing "
    "vertexPipelineStoresAndAtomics wideLines runtimeDescriptorArray scalarBlockLayout "
    "shaderSampledImageArrayNonUniformIndexing shaderStorageBufferArrayNonUniformIndexing "
    "shaderUniformBufferArrayNonUniformIndexing shaderDemoteToHelperInvocation "
    "shaderSubgroupUniformControlFlow shaderTerminateInvocation computeFullSubgroups "
    "subgroupSizeControl basic vote arithmetic ballot shuffle shuffleRelative clustered quad "
    "vertex fragment compute "
    "VK_EXT_descriptor_indexing VK_EXT_scalar_block_layout "
    "VK_EXT_shader_demote_to_helper_invocation VK_EXT_shader_subgroup_ballot "
    "VK_EXT_shader_subgroup_vote VK_EXT_subgroup_size_control "
    "VK_KHR_get_physical_device_properties2 VK_KHR_maintenance1 VK_KHR_maintenance2 "
    "VK_KHR_maintenance3 VK_KHR_relaxed_block_layout VK_KHR_sampler_mirror_clamp_to_edge "
    "VK_KHR_shader_subgroup_uniform_control_flow VK_KHR_shader_terminate_invocation "
    "VK_KHR_storage_buffer_storage_class VK_KHR_uniform_buffer_standard_layout";

constexpr std::string_view kOpenGlExtensions =
    "GL_AMD_conservative_depth GL_ARB_ES2_compatibility GL_ARB_ES3_compatibility "
    "GL_ARB_ES3_1_compatibility GL_ARB_arrays_of_arrays GL_ARB_compatibility "
    "GL_ARB_compute_shader GL_ARB_conservative_depth GL_ARB_depth_clamp "
    "GL_ARB_derivative_control GL_ARB_draw_buffers GL_ARB_draw_instanced GL_ARB_enhanced_layouts "
    "GL_ARB_explicit_attrib_location GL_ARB_fragment_coord_conventions GL_ARB_fragment_shader "
    "GL_ARB_framebuffer_object GL_ARB_gpu_shader5 GL_ARB_separate_shader_objects "
    "GL_ARB_shader_atomic_counter_ops GL_ARB_shader_atomic_counters GL_ARB_shader_ballot "
    "GL_ARB_shader_bit_encoding GL_ARB_shader_group_vote GL_ARB_shader_objects "
    "GL_ARB_shader_precision GL_ARB_shader_storage_buffer_object GL_ARB_shader_texture_lod "
    "GL_ARB_shading_language_420pack GL_ARB_shading_language_packing GL_ARB_texture_cube_map "
    "GL_ARB_texture_float GL_ARB_texture_gather GL_ARB_texture_non_power_of_two "
    "GL_ARB_texture_query_levels GL_ARB_texture_query_lod GL_ARB_texture_rg "
    "GL_ARB_texture_storage GL_ARB_texture_swizzle GL_ARB_uniform_buffer_object "
    "GL_ARB_vertex_shader GL_EXT_demote_to_helper_invocation GL_EXT_frag_depth "
    "GL_EXT_framebuffer_object GL_EXT_gpu_shader5 GL_EXT_shader_integer_mix "
    "GL_EXT_shader_io_blocks GL_EXT_shader_texture_lod GL_EXT_texture_integer "
    "GL_EXT_texture_swizzle GL_KHR_shader_subgroup GL_MESA_shader_integer_functions "
    "GL_OES_gpu_shader5 GL_OES_shader_io_blocks GL_OES_standard_derivatives";

std::optional<int> Find(std::string_view names, std::string_view name) {
  int index = 0;
  while (!names.empty()) {
    const std::string_view candidate = names.substr(0, names.find_first_of(" /"));
    if (candidate == name) return index;
    names.remove_prefix(candidate.size());
    index += names.starts_with(' ') ? 1 : 0;
    names.remove_prefix(std::min<size_t>(names.size(), 1));
  }
  return std::nullopt;
}

std::string Bare(std::string_view word, std::string_view prefix) {
  std::string name(word);
  for (char& c : name) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  if (name.starts_with(prefix)) return name.substr(prefix.size());
  return name.starts_with("GL_") ? name.substr(3) : name;
}

// An enumerator, by its name or by its number.
template <typename Enum>
Enum Enumerator(Words& words, std::string_view what, std::string_view prefix,
                std::string_view names) {
  if (words.AtNumber()) {
    return static_cast<Enum>(words.Uint(what, 0, std::ranges::count(names, ' ')));
  }
  const std::optional<int> index = Find(names, Bare(words.Peek(), prefix));
  if (!index) words.FailExpected(what);
  words.Take(what);
  return static_cast<Enum>(*index);
}

}  // namespace

raster::Format ReadFormat(Words& words) {
  const std::string name = Bare(words.Peek(), "VK_FORMAT_");
  if (name.ends_with("_BLOCK") || name.starts_with("E5B9G9R9")) words.Lack("the format " + name);
  const std::optional<raster::Format> format = raster::FormatNamed(name);
  if (!format) words.FailExpected("a format");
  words.Take("a format");
  return *format;
}

raster::Topology ReadTopology(Words& words) {
  const auto topology =
      Enumerator<raster::Topology>(words, "a topology", "VK_PRIMITIVE_TOPOLOGY_", kTopologies);
  if (topology > raster::Topology::kPolygon) words.Lack("patches");
  return topology;
}

raster::CompareOp ReadOperator(Words& words) {
  return static_cast<raster::CompareOp>(
      1 + words.Choice("a comparison", {"<", "==", "<=", ">", "!=", ">="}));
}

void Read(Words& words, bool& value) {
  value = Enumerator<int>(words, "true, false, on or off", "VK_", "FALSE/OFF TRUE/ON") != 0;
}

void Read(Words& words, float& value) { value = static_cast<float>(words.Float("a number")); }

void Read(Words& words, uint32_t& value) { value = words.Number({NumberKind::kUint}); }

void Read(Words& words, raster::PolygonMode& value) {
  value = Enumerator<raster::PolygonMode>(words, "a polygon mode", "VK_POLYGON_MODE_",
                                          "FILL LINE POINT");
}

void Read(Words& words, raster::CullMode& value) {
  int bits = 0;
  do {
    bits |= Enumerator<int>(words, "a cull mode", "VK_CULL_MODE_",
                            "NONE FRONT_BIT/FRONT BACK_BIT/BACK FRONT_AND_BACK");
  } while (!words.empty());
  value = static_cast<raster::CullMode>(bits);
}

void Read(Words& words, raster::FrontFace& value) {
  value = Enumerator<raster::FrontFace>(words, "a winding", "VK_FRONT_FACE_",
                                        "COUNTER_CLOCKWISE CLOCKWISE");
}

void Read(Words& words, raster::CompareOp& value) {
  value = Enumerator<raster::CompareOp>(words, "a comparison", "VK_COMPARE_OP_", kCompareOps);
}

void Read(Words& words, raster::StencilOp& value) {
  value =
      Enumerator<raster::StencilOp>(words, "a stencil operation", "VK_STENCIL_OP_", kStencilOps);
}

void Read(Words& words, raster::BlendFactor& value) {
  value =
      Enumerator<raster::BlendFactor>(words, "a blend factor", "VK_BLEND_FACTOR_", kBlendFactors);
  if (value > raster::BlendFactor::kSrcAlphaSaturate) words.Lack("dual-source blending");
}

void Read(Words& words, raster::BlendOp& value) {
  constexpr std::string_view kPrefix = "VK_BLEND_OP_";
  if (!words.empty() && !words.AtNumber() && !Find(kBlendOps, Bare(words.Peek(), kPrefix))) {
    words.Lack("the blend operation " + Quoted(words.Peek()));
  }
  value = Enumerator<raster::BlendOp>(words, "a blend operation", kPrefix, kBlendOps);
}

void Read(Words& words, raster::LogicOp& value) {
  value = Enumerator<raster::LogicOp>(words, "a logic operation", "VK_LOGIC_OP_", kLogicOps);
}

uint32_t ReadColorMask(Words& words) {
  uint32_t mask = 0;
  do {
    mask |= words.AtNumber()
                ? words.Uint("a colour mask", 0, 15)
                : 1U << Enumerator<int>(words, "a colour component", "VK_COLOR_COMPONENT_",
                                        "R_BIT G_BIT B_BIT A_BIT");
  } while (!words.empty());
  return mask;
}

void RequireVulkanFeature(Words& words) {
  const std::string_view name = words.Take("a feature");
  words.ExpectEnd();
  // Amber writes the structure before a member's name.
  if (!Find(kVulkanFeatures, name.substr(name.rfind('.') + 1))) words.Lack(Quoted(name));
}

void RequireOpenGlExtension(const Words& at, std::string_view name) {
  const bool wanted = !name.starts_with('!');
  if (Find(kOpenGlExtensions, name.substr(wanted ? 0 : 1)).has_value() != wanted) {
    at.Lack(Quoted(name));
  }
}

}  // namespace wavediff::conform
