// wavediff case 1
// stage: comp
// inputs: mixed 1
// end
// Chains of compares and selects, a transcendental, and a scan in a branch.
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uvec4 slots[]; } data;
layout(binding = 1) uniform Settings { uvec4 limits; } settings;
void main() {
  uvec4 v = data.slots[gl_GlobalInvocationID.x];
  for (uint round = 0u; round < (settings.limits.x & 3u) + 1u; ++round) {
    v = mix(v.yzwx, v * 3u, lessThan(v, v.wxyz + round));
    v = mix(v.zwxy, v + 5u, greaterThan(v ^ 9u, v.wzyx));
    v.x += v.y / (v.z | 1u);
  }
  if (v.x > v.y) v.z = subgroupInclusiveAdd(v.w);
  data.slots[gl_GlobalInvocationID.x] = v;
}
