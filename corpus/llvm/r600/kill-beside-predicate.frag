// wavediff case 1
// stage: frag
// inputs: mixed 2791956891
// live: 0x0000000000000004
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: redwood
// verdict: invalid-code
// suspect: other
// rule: two-mask-changes
// end
// A PRED_SET and a KILL share a bundle, which Mesa's assembler never allows.
#version 450
layout(binding = 0) uniform Params2 { ivec2 listB[4]; } params2;
layout(location = 1) out uint out18;
void main() {
  int n6 = 0;
  uint u12 = 0u;
  if (params2.listB[0].x == 12345) {
    if (bool(params2.listB[3]) || bool(u12 & 63u)) n6 += 0;
    discard;
  }
  out18 = uint(n6);
}
