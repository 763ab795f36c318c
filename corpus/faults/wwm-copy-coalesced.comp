// wavediff case 1
// stage: comp
// inputs: mixed 1 2 3
// chip: gcn
// fault: wwm-copy-coalesced
// verdict: output-mismatch
// suspect: wqm
// end
// The scan runs in every lane, but lanes outside the branch must keep their old value.
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint words[]; };
void main() {
  uint slot = gl_LocalInvocationID.x + 64u * (gl_WorkGroupID.x + gl_NumWorkGroups.x * gl_WorkGroupID.y);
  uint word = words[slot];
  if ((slot & 1u) == 0u) word = subgroupInclusiveAdd(word);
  words[slot] = word;
}
