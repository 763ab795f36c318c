// wavediff case 1
// stage: frag
// inputs: mixed 1780687019
// spelling: 0
// compiler: llvm
// llc-version: 19.1.7
// chip: tonga
// verdict: exec-mask-mismatch
// suspect: wqm
// rule: helper-stores
// end
// A waterfall loop saves exec before the switch to exact mode, so its restore turns the helpers on.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(location = 2) flat in vec2 flat2;
layout(binding = 4) buffer Data7 { float slots[]; } data7;
layout(binding = 5) uniform sampler2D pointTex8;
layout(binding = 6) uniform sampler2D pointSet9[4];
layout(location = 0) out uvec4 hash;
layout(location = 3) out uvec4 out35;
layout(location = 4) out int out36;
void main() {
  hash = uvec4(0u);
  if (bool(texture(pointSet9[(1 | -16) & 3], vec2(float(true))))) discard;
  vec3 v23 = textureLod(pointSet9[0], vec2(0.0), 0.0).yzx;
  bool b24 = bool(textureLod(pointTex8, vec2(0.0), 0.0));
  bool b25 = subgroupAnd(bool(v23.z));
  int n30 = int(textureLod(pointSet9[nonuniformEXT(int(flat2) & 3)], vec2(0.0), 0.0));
  data7.slots[0u] = float(v23);
  if (helperInvocationEXT()) hash.xy += uvec2(1u);
  out35 = uvec4(b24, b25, true, 1u);
  out36 = n30;
}
