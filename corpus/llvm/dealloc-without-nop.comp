// wavediff case 1
// stage: comp
// inputs: mixed 1
// spelling: 0
// compiler: llvm
// llc-version: 15.0.6
// chip: gfx1100
// wave: 32
// verdict: hazard
// suspect: hazard
// rule: dealloc-without-nop
// end
// llc 15 has no s_nop before the message that frees the VGPRs.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uvec4 slots[]; } data;
void main() {
  uvec4 v = data.slots[gl_GlobalInvocationID.x];
  v.x = v.x < v.y ? v.z : v.w;
  v.y = v.x < v.z ? v.y : v.w;
  data.slots[gl_GlobalInvocationID.x] = v;
}
