// wavediff case 1
// stage: comp
// inputs: mixed 1241794556
// workgroups: 1 1 1
// spelling: 0
// compiler: aco
// radv-version: 25.0.7
// chip: gfx1100
// wave: 32
// verdict: compiler-crash
// suspect: other
// rule: never-defined-pparallelcopy
// end
// The lane mask of a compare on the lane index is copied to exec, but nothing defines it.
#version 450
#extension GL_KHR_shader_subgroup_basic : require
layout(local_size_x = 48, local_size_y = 4) in;
layout(binding = 0) uniform Params1 { layout(row_major) mat4 matrixD; } params1;
uvec4 hash = uvec4(0u);
layout(binding = 6) buffer Results14 { uvec4 slots[]; } results14;
vec4 sum = vec4(0.0);
layout(binding = 8) buffer Results28 { vec4 slots[]; } results28;
void main() {
  hash.y = 1u;
  for (int i23 = 0; i23 < 1; i23 += 4) hash.y = hash.y + uint(bool(gl_SubgroupInvocationID));
  sum.yzw = vec3(bool(gl_SubgroupInvocationID) ? params1.matrixD[0].z : 0.0);
  results14.slots[0u] = hash;
  results28.slots[0u] = sum;
}
