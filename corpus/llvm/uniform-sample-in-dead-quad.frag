// wavediff case 1
// stage: frag
// inputs: mixed 1934404728
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: tahiti
// verdict: derivative-mismatch
// suspect: wqm
// rule: derivative-in-divergent-flow
// end
// The demote turns off part of a dead quad, so the rest of it samples garbage. The sample's
// operands are uniform, so LLVM branches on vccz, and that garbage decides for every lane.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 4) in vec4 flat4;
layout(binding = 3) uniform sampler2D pointTex8;
layout(location = 0) out uvec4 hash;
layout(location = 3) out vec2 out30;
void main() {
  hash = uvec4(0u);
  if (bool(int(gl_FragCoord.w))) {
    hash.y += 0u;
    demote;
  }
  int i14 = 0;
  for (;; i14++) {
    if (i14 >= int(1.0 * 8.0)) break;
  }
  bool b19 = bool(texture(pointTex8, vec2(1.0)).y);
  if (bool(gl_FragCoord)) hash.yz = uvec2(b19 ? i14 >= 3 : b19);
  out30 = dFdy(vec2(flat4));
}
