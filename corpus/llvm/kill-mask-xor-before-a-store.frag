// wavediff case 1
// stage: frag
// inputs: mixed 1872866742
// live: 0x0000000000006000
// spelling: 0
// compiler: llvm
// llc-version: 15.0.6
// chip: bonaire
// verdict: output-mismatch
// suspect: wqm
// rule: inactive-lane-killed
// end
// The discard also kills lanes that have left the loop, so they miss the second store.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_KHR_shader_subgroup_ballot : require
layout(location = 2) in vec3 color2;
layout(binding = 3) buffer Data8 { float slots[]; } data8[2];
layout(binding = 5) uniform samplerCube pointCube10;
layout(location = 0) out vec4 sum;
layout(location = 1) out uvec4 hash;
void main() {
  vec4 v16 = texture(pointCube10, vec3(1.0));
  sum.x = float(helperInvocationEXT() && bool(v16));
  data8[1].slots[uint(gl_FragCoord.y) * 16u + uint(gl_FragCoord)] = 1.0;
  for (int i21 = 0; i21 < int(color2); i21++) {
    if (bool(uint(v16))) discard;
  }
  data8[1u].slots[uint(gl_FragCoord.y) * 16u + uint(gl_FragCoord)] = 0.0;
  demote;
  hash.zw = subgroupBallot(false).xy;
}
