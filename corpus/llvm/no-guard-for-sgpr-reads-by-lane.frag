// wavediff case 1
// stage: frag
// inputs: mixed 1079957760
// live: 0x00000000000f0000
// spelling: 0
// compiler: llvm
// llc-version: 19.1.7
// chip: gfx1201
// wave: 32
// verdict: hazard
// suspect: hazard
// rule: sgpr-read-then-valu-write
// end
// llc 19 has no guard either where a vector instruction writes such an SGPR.
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(location = 3) in float flat3;
layout(binding = 1) uniform Sets5 { ivec4 bitsB; } sets5[3];
layout(location = 2) out uvec3 out30;
void main() {
  out30 = uvec3(sets5[nonuniformEXT(int(flat3))].bitsB);
}
