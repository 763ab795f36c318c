// wavediff case 1
// stage: comp
// inputs: mixed 1
// spelling: 0
// compiler: llvm
// llc-version: 19.1.7
// chip: gfx1100
// wave: 64
// verdict: hazard
// suspect: hazard
// rule: mask-read-then-valu-write
// end
// In wave64, llc 19 guards a lane mask that the scalar ALU rewrites, but not one that a compare does.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uvec4 slots[]; } data;
void main() {
  uvec4 v = data.slots[gl_GlobalInvocationID.x];
  v = mix(v.yzwx, v.wxyz, lessThan(v, v.yzwx));
  data.slots[gl_GlobalInvocationID.x] = v;
}
