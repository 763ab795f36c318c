// wavediff case 1
// stage: comp
// inputs: mixed 1
// end
// Masks that are read by selects and then made anew, by either ALU.
#version 450
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uvec4 slots[]; } data;
void main() {
  uvec4 v = data.slots[gl_GlobalInvocationID.x];
  for (int round = 0; round < 3; ++round) {
    bvec4 less = lessThan(v, v.wxyz * 7u);
    v = mix(v.yzwx, v * 3u, less) + mix(v.zwxy, v + 5u, less.yzwx);
    bool both = v.x > v.y && v.z > v.w;
    v.x = both ? v.y : v.z;
    v.y = both != (v.x > v.w) ? v.x + 1u : v.w;
    v.w += v.z * subgroupBroadcastFirst(v.x);
  }
  if ((gl_SubgroupInvocationID & 1u) == 0u) v.z = subgroupShuffle(v.w, v.x & 30u);
  data.slots[gl_GlobalInvocationID.x] = v;
}
