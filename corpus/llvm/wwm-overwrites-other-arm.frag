// wavediff case 1
// stage: frag
// inputs: mixed 4289477932
// live: 0x0000000007000080
// spelling: 2751198127
// compiler: llvm
// llc-version: 19.1.7
// chip: tahiti
// verdict: output-mismatch
// suspect: wqm
// rule: whole-wave-write-reaches-inactive-lane
// end
// Whole-wave code in a branch uses a register that holds a value of the lanes outside it.
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(location = 3) flat in ivec3 flat3;
layout(location = 0) out uvec4 hash;
layout(location = 1) out vec4 sum;
void main() {
  if (bool(flat3)) hash.z = subgroupOr(uint(int(dFdx(gl_FragCoord.z) * 8.0)));
  else sum.y = dot(gl_FragCoord.zxy, vec3(0.0));
}
