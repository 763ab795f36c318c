// wavediff case 1
// stage: comp
// inputs: mixed 2118802265
// workgroups: 1 1 1
// spelling: 0
// end
// What the branch says of the lane index must not reach the whole-wave code of the scan.
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 96) in;
uvec4 hash = uvec4(0u);
layout(binding = 5) buffer Results14 { uvec4 slots[]; } results14;
void main() {
  if ((gl_SubgroupInvocationID & 1u) < 1u) hash.x = subgroupExclusiveMin(0u);
  results14.slots[gl_LocalInvocationIndex] = hash;
}
