// wavediff case 1
// stage: frag
// inputs: mixed 1
// live: 0x000000000000000d
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx1030
// wave: 32
// verdict: exec-mask-mismatch
// suspect: wqm
// rule: inactive-lane-killed
// end
// The lanes to demote are a copy of the live mask, with no AND with exec, so lanes outside the
// branch die.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
void main() {
  if (int(gl_FragCoord) != 2) {
    if (!helperInvocationEXT()) demote;
  }
}
