// wavediff case 1
// stage: frag
// inputs: mixed 3110785189
// live: 0x00000000000000f0
// state: stipple
// parts: yes
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx1100
// wave: 64
// verdict: exec-mask-mismatch
// suspect: wqm
// rule: export-in-whole-quad-mode
// end
// The s_xor into the other arm turns a demoted lane on, and it exports.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_quad : require
layout(binding = 3) buffer Data10 { int xors[4]; } data10;
layout(location = 0) out uvec4 hash;
void main() {
  atomicXor(data10.xors[0], 0);
  if (subgroupQuadSwapDiagonal(false)) {
    if (helperInvocationEXT()) hash.y += 0u;
  } else {
    hash.xy = subgroupBallot(false).xy;
  }
}
