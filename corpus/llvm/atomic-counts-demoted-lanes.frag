// wavediff case 1
// stage: frag
// inputs: plain 1
// live: 0x00000000000000ff
// spelling: 0
// compiler: llvm
// llc-version: 19.1.7
// chip: tonga
// verdict: output-mismatch
// suspect: wqm
// rule: helper-query-before-demote
// end
// The atomic optimiser adds up the live lanes. The second atomic reuses the first one's copy of the
// live mask, so it counts the lanes that were demoted in between.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 0) in float v;
layout(location = 0) out float o;
layout(binding = 0) buffer B { uint before, count; };
void main() {
  atomicAdd(before, 1u);
  if ((int(gl_FragCoord.x) & 1) == 1) demote;
  atomicAdd(count, 1u);
  o = dFdx(v);
}
