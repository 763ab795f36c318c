// wavediff case 1
// stage: comp
// inputs: mixed 3032198057
// workgroups: 1 1 1
// spelling: 2531273527
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx900
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// The bit test is inverted for the branch, but the s_cselect that feeds the phi is not.
#version 450
layout(local_size_x = 128) in;
uvec4 hash = uvec4(0u);
layout(binding = 3) buffer Results11 { uvec4 slots[]; } results11;
void main() {
  uint u19 = gl_WorkGroupID.xy.y & 1u;
  if (u19 < 1u) hash.y = uint(u19 >= 1u && bool(gl_WorkGroupID));
  results11.slots[0u] = hash;
}
