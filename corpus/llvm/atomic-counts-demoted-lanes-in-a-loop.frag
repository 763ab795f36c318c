// wavediff case 1
// stage: frag
// inputs: mixed 4197203247
// live: 0x0000000000000c00
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx1100
// wave: 32
// verdict: output-mismatch
// suspect: wqm
// rule: helper-query-before-demote
// end
// The atomic optimiser's copy of the live mask is hoisted out of a loop that demotes.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_KHR_shader_subgroup_quad : require
layout(binding = 1) buffer Data6 { int xors[4]; uint slots[]; } data6;
void main() {
  for (uint i13 = uint(1) % 5u + 2u;; i13 -= 2u) {
    atomicXor(data6.xors[0], 1);
    if (bool(int(gl_FragCoord) & 3)) demote;
    if (i13 < 2u) break;
  }
  if (subgroupQuadSwapDiagonal(true)) atomicMax(data6.slots[0u], 0u);
}
