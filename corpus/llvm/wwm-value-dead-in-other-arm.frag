// wavediff case 1
// stage: frag
// inputs: mixed 3167705960
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: tahiti
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// The lane index is made in whole-wave mode before the branch and used in one arm. LLVM takes it for
// dead in the other arm, whose reduction overwrites it in all lanes.
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(location = 1) in vec3 color1;
layout(location = 0) out uvec4 hash;
layout(location = 1) out vec4 sum;
void main() {
  if (bool(gl_SubgroupInvocationID & 1u)) hash = uvec4(subgroupInclusiveMin(fract((vec3(ivec3(color1)) * 0.25).xzyx)) * 256.0);
  else sum = subgroupAdd(vec4(0.0));
}
