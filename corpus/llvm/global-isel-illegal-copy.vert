// wavediff case 1
// stage: vert
// inputs: mixed 69943375
// live: 0x000000000000000f
// spelling: 709587465
// llc-arg: -global-isel
// compiler: llvm
// llc-version: 15.0.6
// chip: gfx900
// verdict: compiler-crash
// suspect: other
// rule: llc-stopped-aborted-illegal-sgpr-to-vgpr-copy
// end
// At -O0, GlobalISel leaves a copy from a VGPR to an SGPR.
#version 450
layout(binding = 0) uniform Params3 { uvec4 bitsB; } params3;
layout(binding = 2) buffer Data5 { int items[8]; } data5;
layout(location = 0) out vec4 sum;
void main() {
  sum = (bool(data5.items[1]) ? vec3(0.0) : vec3(params3.bitsB)).xyxy;
}
