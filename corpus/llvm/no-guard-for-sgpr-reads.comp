// wavediff case 1
// stage: comp
// inputs: mixed 1
// spelling: 0
// compiler: llvm
// llc-version: 19.1.7
// chip: gfx1201
// wave: 32
// verdict: hazard
// suspect: hazard
// rule: sgpr-read-then-salu-write
// end
// llc 19 puts no s_wait_alu after the write of an SGPR whose pair a vector instruction has read.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uvec4 slots[]; } data;
void main() {
  uvec4 v = data.slots[gl_GlobalInvocationID.x];
  v.x = v.x < v.y ? v.z : v.w;
  v.y = v.x < v.z ? v.y : v.w;
  data.slots[gl_GlobalInvocationID.x] = v;
}
