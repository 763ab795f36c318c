// wavediff case 1
// stage: frag
// inputs: mixed 151388418
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx1030
// wave: 32
// verdict: output-mismatch
// suspect: wqm
// rule: first-lane-is-stale-helper
// end
// v_readfirstlane follows the switch to whole quad mode, and reads a value that was loaded before
// it.
#version 450
layout(location = 1) in vec2 color1;
layout(binding = 1) buffer Table6 { uvec4 items[]; } table6;
layout(binding = 2) coherent buffer Data7 { uint items[8]; uvec2 slots[]; } data7;
uint slot = uint(gl_FragCoord.y) * 16u + uint(gl_FragCoord.x);
layout(location = 1) out uvec4 hash;
void main() {
  hash = uvec4(0u);
  int n12 = int(dFdy(color1.x));
  int n13 = n12;
  data7.slots[slot] = uvec2(0u);
  uint u15 = data7.items[0u];
  uint u16 = u15;
  data7.slots[slot] += uvec2(0u);
  hash.y = uint(n13);
  mat2x4 m20 = mat2x4(vec4(table6.items[int(u16) & 255]), vec4(0.0));
  int n21 = 0;
  data7.slots[slot].y += uint(m20[n21 & 1]);
}
