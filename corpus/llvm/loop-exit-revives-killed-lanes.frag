// wavediff case 1
// stage: frag
// inputs: mixed 1
// live: 0x000000000500000d
// spelling: 0
// compiler: llvm
// llc-version: 19.1.7
// chip: tahiti
// verdict: exec-mask-mismatch
// suspect: wqm
// rule: export-in-whole-quad-mode
// end
// Lanes join the mask of those that leave the loop before the discard, and come back after it.
#version 450
layout(location = 1) flat in ivec3 flat1;
void main() {
  bool b19 = false;
  int i20 = 0;
  do {
    i20++;
    uint i22 = 0u;
    do {
      i22++;
      b19 = i20 >= 0 || bool(gl_FragCoord);
    } while (i22 < 4u);
    if (bool(flat1)) discard;
  } while (!b19);
}
