// wavediff case 1
// stage: frag
// inputs: mixed 1215593800
// live: 0x0000000060000004
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: bonaire
// verdict: output-mismatch
// suspect: wqm
// rule: whole-wave-write-reaches-inactive-lane
// end
// One arm leaves its results in v3 and v4. The other arm's reduction uses the same registers with
// all lanes on.
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_quad : require
layout(location = 2) in vec2 color2;
layout(location = 0) out vec4 sum;
layout(location = 1) out uvec4 hash;
void main() {
  if (subgroupQuadSwapVertical(color2.y < 0.25)) sum.z = subgroupMax(0.0);
  else sum.yz = subgroupExclusiveAdd(vec2(0.0));
  hash.yz = uvec2(subgroupExclusiveOr(false));
}
