// wavediff case 1
// stage: comp
// inputs: mixed 243565384
// workgroups: 1 1 1
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx950
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// Logic in which a part is used twice becomes one v_bitop3 with the wrong truth table.
#version 450
layout(local_size_x = 16, local_size_y = 2) in;
uvec4 hash = uvec4(0u);
layout(binding = 4) buffer Results20 { uvec4 slots[]; } results20;
void main() {
  int n12 = int(gl_WorkGroupID.x & 3u);
  hash.xyz = uvec3(((1 | n12) & ~n12) ^ (1 | n12) ^ n12);
  results20.slots[0u] = hash;
}
