// wavediff case 1
// stage: frag
// inputs: mixed 1189804877
// live: 0x0000000000000008
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx900
// verdict: output-mismatch
// suspect: control-flow
// rule: scc-clobbered
// end
// The switch to exact mode after a scan comes between s_cmp and the branch on its SCC.
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(binding = 1) buffer Table6 { ivec2 bitsB; } table6;
layout(binding = 6) uniform sampler2DArray pointShape11;
layout(location = 2) out vec4 sum;
layout(location = 3) out uvec4 out31;
void main() {
  uint u15 = 13u;
  vec2 v17 = texture(pointShape11, vec3(0.0)).wz;
  float f19 = subgroupInclusiveMax(0.0);
  if (bool(table6.bitsB)) {
    for (int i21 = 0; i21 < 2; i21++) u15 = 0u;
  }
  gl_FragDepth = v17.x;
  out31 = uvec4(u15);
  sum.z = f19;
}
