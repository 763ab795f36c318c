// wavediff case 1
// stage: frag
// inputs: mixed 3
// live: 0x0000f00000000000
// spelling: 0
// compiler: llvm
// llc-version: 19.1.7
// chip: bonaire
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// u13 + 1u is merged into the add with carry, whose carry out then counts that sum's overflow too.
// https://github.com/llvm/llvm-project/issues/204362
#version 450
layout(location = 1) in vec4 color1;
layout(binding = 2) buffer Data7 { int slots[]; } data7;
void main() {
  uint u12;
  uint u13 = uaddCarry(uint(int(color1)), 1u, u12);
  uint u14;
  data7.slots[0u] = int(uaddCarry(u12, u13 + 1u, u14));
  data7.slots[uint(gl_FragCoord.y)] = int(u14);
}
