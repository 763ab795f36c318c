// wavediff case 1
// stage: frag
// inputs: mixed 3587196967
// live: 0x000000000000000a
// spelling: 2382221383
// compiler: aco
// radv-version: 22.3.6
// chip: gfx1100
// wave: 64
// verdict: hazard
// suspect: hazard
// rule: mask-read-then-salu-write
// end
// In wave64, a lane mask that the scalar ALU rewrites with a constant gets no guard.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 0) out uvec4 hash;
void main() {
  hash.y = uint(helperInvocationEXT());
}
