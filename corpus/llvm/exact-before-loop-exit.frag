// wavediff case 1
// stage: frag
// inputs: mixed 2
// live: 0xd000000000000000
// spelling: 1568376889
// compiler: llvm
// llc-version: 22.1.8
// chip: bonaire
// verdict: exec-mask-mismatch
// suspect: wqm
// rule: export-in-whole-quad-mode
// end
// At -O0 the switch to exact mode comes before the s_or that ends the loop, which turns the helpers
// back on for the export.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 1) in float color1;
layout(location = 0) out vec4 sum;
layout(location = 2) out uvec2 out25;
void main() {
  int i13 = 0;
  while (i13 < 4) {
    i13++;
    sum.x = dFdx(float(helperInvocationEXT()));
    if (bool(color1)) demote;
  }
  out25 = uvec2(i13);
}
