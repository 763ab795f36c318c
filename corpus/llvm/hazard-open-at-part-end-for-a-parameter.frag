// wavediff case 1
// stage: frag
// inputs: mixed 2067674201
// live: 0x000000000000000e
// parts: yes
// spelling: 0
// compiler: llvm
// llc-version: 19.1.7
// chip: gfx1100
// wave: 32
// verdict: hazard
// suspect: hazard
// rule: hazard-open-at-part-end
// end
// The main part's first parameter load overwrites a VGPR that the prolog has just used.
#version 450
layout(location = 2) flat in ivec3 flat2;
layout(binding = 2) buffer Data5 { int slots[]; } data5;
void main() {
  if (bool(flat2)) data5.slots[uint(gl_FragCoord.y) + uint(gl_FragCoord)] = 0;
}
