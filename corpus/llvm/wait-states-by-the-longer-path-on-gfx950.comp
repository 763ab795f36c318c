// wavediff case 1
// stage: comp
// inputs: mixed 2441551790
// workgroups: 1 1 1
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx950
// verdict: hazard
// suspect: hazard
// rule: wait-states-across-blocks
// end
// The path that skips the s_mov has one wait state after v_readfirstlane, and needs two.
#version 450
#extension GL_KHR_shader_subgroup_ballot : require
layout(local_size_x = 8, local_size_y = 4) in;
uvec4 hash = uvec4(0u);
layout(binding = 2) buffer Results15 { uvec4 slots[]; } results15;
void main() {
  bool b5 = subgroupBroadcastFirst(true) != true;
  int n9 = b5 ? 0 : int(gl_SubgroupInvocationID);
  switch (gl_SubgroupInvocationID) {
  case 0u:
    uint u14 = subgroupBroadcastFirst(1u);
    if (b5) break;
    hash.x = u14;
  }
  hash += uvec4(true, n9, true, 1u);
  results15.slots[0u] = hash;
}
