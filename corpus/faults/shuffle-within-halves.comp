// wavediff case 1
// stage: comp
// inputs: mixed 1 2 3
// workgroups: 1 1 1
// chip: gfx1030,gfx1100
// fault: shuffle-within-halves
// verdict: output-mismatch
// suspect: other
// end
// Each lane reads the other half of its wave.
#version 450
#extension GL_KHR_shader_subgroup_shuffle : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint words[]; };
void main() {
  uint own = gl_LocalInvocationIndex;
  words[own] = subgroupShuffleXor(own, gl_SubgroupSize / 2u);
}
