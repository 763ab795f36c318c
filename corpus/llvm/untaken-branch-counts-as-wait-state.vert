// wavediff case 1
// stage: vert
// inputs: mixed 1
// live: 0x000000000000000f
// spelling: 2019029831
// compiler: llvm
// llc-version: 19.1.7
// chip: gfx900
// verdict: hazard
// suspect: hazard
// rule: wait-states-across-blocks
// end
// The s_branch after s_cbranch_vccz seems to count as the fifth wait state, though the wave skips it.
// Not proven: a scalar load lies between the two instructions, so the chip may not mind.
#version 450
layout(binding = 0) uniform Params5 { uvec4 bitsB; vec4 groupC; } params5;
void main() {
  int n20 = 0;
  gl_Position = vec4((n20 < 1 && bool(params5.groupC)) || bool(params5.bitsB));
}
