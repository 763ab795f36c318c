// wavediff case 1
// stage: frag
// inputs: mixed 753164542
// live: 0x0000000000000008
// spelling: 2836704617
// llc-arg: -global-isel
// compiler: llvm
// llc-version: 19.1.7
// chip: bonaire
// verdict: output-mismatch
// suspect: control-flow
// rule: copy-before-exec-restore
// end
// At -O0, the copy for a phi at the inner loop's exit runs before exec is restored, with no lane
// on.
#version 450
layout(location = 0) out uvec4 hash;
void main() {
  uint u11 = 1u;
  for (int i35 = 0; i35 < (int(u11) & 3); i35++) {
    bool b36 = true;
    int i37 = 0;
    while (i37 >= 1 && bool(gl_FragCoord)) {
      i37--;
      b36 = false;
    }
    u11 = uint(b36);
    hash.z = uint(i37);
  }
}
