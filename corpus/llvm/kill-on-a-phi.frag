// wavediff case 1
// stage: frag
// inputs: plain 2
// live: 0x000000000000000f
// spelling: 0
// compiler: llvm
// llc-version: 19.1.7
// chip: tonga
// verdict: exec-mask-mismatch
// suspect: wqm
// rule: inactive-lane-killed
// end
// The lane mask of the && is taken from the live mask with no AND with exec, so lanes that have left
// the loop die too.
#version 450
layout(binding = 0) uniform P { ivec4 i; } p;
void main() {
  for (int n1 = 0; n1 < int(gl_FragCoord); ++n1) {
    if (bool(p.i) && bool(gl_FragCoord)) discard;
  }
}
