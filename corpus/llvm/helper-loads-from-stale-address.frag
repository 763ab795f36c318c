// wavediff case 1
// stage: frag
// inputs: mixed 340041692
// live: 0x7000000000000000
// parts: yes
// spelling: 0
// compiler: llvm
// llc-version: 15.0.6
// chip: tahiti
// verdict: bad-access
// suspect: wqm
// rule: helper-loads-from-stale-address
// end
// The load runs in whole quad mode, and helpers never got its address.
#version 450
layout(location = 1) flat in uvec3 flat1;
layout(binding = 3) uniform sampler2D pointTex7;
layout(location = 1) out vec4 sum;
layout(location = 3) out uvec4 out32;
void main() {
  out32 = uvec4(int[21](1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1)[int(flat1) & 7]);
  sum = texture(pointTex7, vec2(0.0));
}
