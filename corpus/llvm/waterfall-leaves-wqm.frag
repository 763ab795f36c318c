// wavediff case 1
// stage: frag
// inputs: plain 0
// live: 0x0000000000000005
// spelling: 0
// compiler: llvm
// llc-version: 19.1.7
// chip: tonga
// verdict: derivative-mismatch
// suspect: wqm
// rule: operand-in-exact-mode
// end
// The second waterfall loop saves exec just before the switch back to whole quad mode. Its restore
// therefore turns the helpers off for the quad operation.
#version 450
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_KHR_shader_subgroup_quad : require
layout(binding = 3) buffer D { int d[]; };
layout(binding = 5) uniform U { int q; } u[4];
layout(location = 3) out ivec4 q;
void main() {
  int k = int(gl_FragCoord);
  d[0] = u[nonuniformEXT(k & 3)].q;
  k = u[nonuniformEXT(k & 3)].q * subgroupQuadBroadcast(3, 1);
  q.xyz = ivec3(k);
}
