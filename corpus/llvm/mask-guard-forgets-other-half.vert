// wavediff case 1
// stage: vert
// inputs: mixed 1150864900
// live: 0x000000000000000f
// spelling: 0
// compiler: llvm
// llc-version: 19.1.7
// chip: gfx1100
// wave: 64
// verdict: hazard
// suspect: hazard
// rule: mask-read-then-salu-write
// end
// The guard after a write of one half of a lane mask is taken to cover a later write of the other
// half.
#version 450
layout(binding = 0) uniform Params5 { vec3 scaleA; uvec4 bitsB; } params5;
layout(location = 3) out uvec3 out28;
void main() {
  uint u26;
  usubBorrow(params5.bitsB.z, 1u, u26);
  gl_Position = vec4(packHalf2x16(params5.scaleA.yz));
  out28 = uvec3(u26);
}
