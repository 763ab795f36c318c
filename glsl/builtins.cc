#include "glsl/builtins.h"

#include <unordered_map>

namespace wavediff::glsl {
namespace {

constexpr std::string_view kExtensionNames[] = {
    "",
    "GL_EXT_demote_to_helper_invocation",
    "GL_EXT_nonuniform_qualifier",
    "GL_KHR_memory_scope_semantics",
    "GL_EXT_shader_explicit_arithmetic_types",
    "GL_EXT_shader_atomic_int64",
    "GL_EXT_shader_atomic_float",
    "GL_EXT_shader_atomic_float2",
    "GL_EXT_buffer_reference",
    "GL_EXT_spirv_intrinsics",
    "GL_EXT_shader_subgroup_extended_types_int8",
    "GL_EXT_shader_subgroup_extended_types_int16",
    "GL_EXT_shader_subgroup_extended_types_int64",
    "GL_EXT_shader_subgroup_extended_types_float16",
    "GL_KHR_shader_subgroup_basic",
    "GL_KHR_shader_subgroup_vote",
    "GL_KHR_shader_subgroup_ballot",
    "GL_KHR_shader_subgroup_shuffle",
    "GL_KHR_shader_subgroup_shuffle_relative",
    "GL_KHR_shader_subgroup_arithmetic",
    "GL_KHR_shader_subgroup_clustered",
    "GL_KHR_shader_subgroup_quad",
};

constexpr BuiltinInfo kBuiltins[] = {
#define BUILTIN(id, name, result, kind, extension) \
  {name, Result::result, BuiltinKind::kind, Extension::extension},
#include "glsl/builtins.inc"
#undef BUILTIN
};

constexpr Type kUvec3 = Vector(Base::kUint, 3);
constexpr Type kUvec4 = Vector(Base::kUint, 4);
constexpr Type kVec2 = Vector(Base::kFloat, 2);
constexpr Type kVec4 = Vector(Base::kFloat, 4);

constexpr BuiltinVariable kVariables[] = {
    {"gl_FragCoord", kVec4},
    {"gl_FrontFacing", kBool, Spread::kQuad},
    {"gl_HelperInvocation", kBool},
    {"gl_PointCoord", kVec2},
    {"gl_PrimitiveID", kInt, Spread::kQuad},
    {"gl_SampleID", kInt},
    {"gl_SamplePosition", kVec2},
    {"gl_FragDepth", kFloat, Spread::kLane, true},
    {"gl_VertexIndex", kInt},
    {"gl_InstanceIndex", kInt},
    {"gl_BaseVertex", kInt, Spread::kUniform},
    {"gl_BaseInstance", kInt, Spread::kUniform},
    {"gl_Position", kVec4, Spread::kLane, true},
    {"gl_PointSize", kFloat, Spread::kLane, true},
    {"gl_NumWorkGroups", kUvec3, Spread::kUniform},
    {"gl_WorkGroupSize", kUvec3, Spread::kUniform},
    {"gl_WorkGroupID", kUvec3, Spread::kUniform},
    {"gl_LocalInvocationID", kUvec3},
    {"gl_GlobalInvocationID", kUvec3},
    {"gl_LocalInvocationIndex", kUint},
    {"gl_NumSubgroups", kUint, Spread::kUniform, false, Extension::kBasic},
    {"gl_SubgroupID", kUint, Spread::kWave, false, Extension::kBasic},
    {"gl_SubgroupSize", kUint, Spread::kUniform, false, Extension::kBasic},
    {"gl_SubgroupInvocationID", kUint, Spread::kLane, false, Extension::kBasic},
    {"gl_SubgroupEqMask", kUvec4, Spread::kLane, false, Extension::kBallot},
    {"gl_SubgroupGeMask", kUvec4, Spread::kLane, false, Extension::kBallot},
    {"gl_SubgroupGtMask", kUvec4, Spread::kLane, false, Extension::kBallot},
    {"gl_SubgroupLeMask", kUvec4, Spread::kLane, false, Extension::kBallot},
    {"gl_SubgroupLtMask", kUvec4, Spread::kLane, false, Extension::kBallot},
};

}  // namespace

std::span<const std::string_view> ExtensionNames() { return kExtensionNames; }

const BuiltinInfo& InfoOf(Builtin builtin) { return kBuiltins[static_cast<size_t>(builtin)]; }

std::optional<Builtin> BuiltinNamed(std::string_view name) {
  static const auto by_name = [] {
    std::unordered_map<std::string_view, Builtin> map;
    for (size_t i = 0; i < std::size(kBuiltins); ++i) {
      map.emplace(kBuiltins[i].name, static_cast<Builtin>(i));
    }
    return map;
  }();
  const auto found = by_name.find(name);
  return found == by_name.end() ? std::nullopt : std::optional(found->second);
}

const BuiltinVariable* FindBuiltinVariable(std::string_view name) {
  if (!name.starts_with("gl_")) return nullptr;
  for (const BuiltinVariable& variable : kVariables) {
    if (variable.name == name) return &variable;
  }
  return nullptr;
}

}  // namespace wavediff::glsl
