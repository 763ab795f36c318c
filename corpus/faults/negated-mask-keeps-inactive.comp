// wavediff case 1
// stage: comp
// inputs: mixed 1 2 3
// chip: gcn
// fault: negated-mask-keeps-inactive
// verdict: output-mismatch
// suspect: control-flow
// end
// A NOT sets the bits of the lanes that are outside the branch, and a ballot must not show them.
#version 450
#extension GL_KHR_shader_subgroup_ballot : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint words[]; };
void main() {
  uint slot = gl_LocalInvocationID.x + 64u * (gl_WorkGroupID.x + gl_NumWorkGroups.x * gl_WorkGroupID.y);
  if ((slot & 1u) == 0u) {
    bvec2 low = lessThan(uvec2(words[slot], slot), uvec2(8u, 20u));
    words[slot] = subgroupBallot(!all(low)).x;
  }
}
