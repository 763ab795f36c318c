// wavediff case 1
// stage: comp
// inputs: mixed 4105767128
// workgroups: 1 1 1
// spelling: 0
// compiler: aco
// radv-version: 25.0.7
// chip: gfx906
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// Two loads of shared memory are merged at the place of the first, above a store to the word of the
// second.
#version 450
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 40) in;
shared uint slots0[40];
shared int slots1[40];
layout(binding = 3) uniform sampler2D pointTex8;
uvec4 hash = uvec4(0u);
layout(binding = 7) buffer Results21 { uvec4 slots[]; } results21;
void main() {
  slots0[gl_LocalInvocationIndex] = 0u;
  slots1[gl_LocalInvocationIndex] = 0;
  hash.z = uint(bool(texture(pointTex8, vec2(0.0))) || bool(mat3(0.0)[uint(gl_GlobalInvocationID)]));
  slots1[gl_LocalInvocationIndex] = 1;
  atomicLoad(slots1[gl_LocalInvocationIndex], 2, 256, 2);
  slots0[gl_LocalInvocationIndex] += 1u;
  hash.x = uint(slots1[gl_LocalInvocationIndex]);
  results21.slots[0u] = hash;
}
