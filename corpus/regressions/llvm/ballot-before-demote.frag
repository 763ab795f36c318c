// wavediff case 1
// stage: frag
// inputs: mixed 1526575509
// spelling: 3601977998
// end
// The ballot must not sink below the demote.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(location = 2) flat in vec2 flat2;
layout(location = 0) out uvec4 hash;
layout(location = 1) out vec4 sum;
void main() {
  hash = uvec4(0u);
  sum = vec4(0.0);
  hash.xy += subgroupBallot(!helperInvocationEXT() && subgroupExclusiveXor(true)).xy;
  sum.w += dFdx(float(helperInvocationEXT()));
  if (bool(flat2)) demote;
  for (int i12 = 0; i12 < 5; i12++) sum += vec4(1.0);
}
