// wavediff case 1
// stage: comp
// inputs: mixed 2938189396
// workgroups: 1 1 1
// spelling: 0
// compiler: aco
// radv-version: 25.0.7
// chip: gfx906
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// The range analysis bounds an exclusive minimum by its operand, and forgets the identity that the
// first lane gets. A multiplication then takes only 24 bits of it.
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 32) in;
uvec4 hash = uvec4(0u);
layout(binding = 2) buffer Results8 { uvec4 slots[]; } results8;
void main() {
  hash.yzw = subgroupExclusiveMin(uvec3(0u));
  hash.yzw = hash.yzw * 33u;
  results8.slots[gl_LocalInvocationIndex] = hash;
}
