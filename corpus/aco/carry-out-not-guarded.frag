// wavediff case 1
// stage: frag
// inputs: mixed 556645908
// live: 0x000000000000000e
// spelling: 0
// compiler: aco
// radv-version: 25.0.7
// chip: gfx1201
// wave: 32
// verdict: hazard
// suspect: hazard
// rule: sgpr-read-then-carry-write
// end
// The guard for gfx12's SGPR hazard looks only at an instruction's first result, so a carry that
// goes to an SGPR is read with no wait.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
layout(binding = 0) uniform Params3 { uvec4 listB[59]; } params3;
layout(binding = 3) buffer Data7 { int items[8]; } data7;
layout(location = 1) out uvec4 hash;
void main() {
  uint u14 = params3.listB[58].x;
  hash.xy = uvec2(helperInvocationEXT());
  u14 += uint(float(data7.items[0u]) >= gl_FragCoord.w);
  uint u28;
  usubBorrow(0u, u14, u28);
  hash.zw = uvec2(u28);
}
