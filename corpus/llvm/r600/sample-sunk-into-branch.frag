// wavediff case 1
// stage: frag
// inputs: mixed 3
// live: 0x000f000000000000
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: rv770
// verdict: derivative-mismatch
// suspect: wqm
// rule: gradient-of-inactive-lane
// end
// The sample is in uniform flow, and its call is convergent. llc sinks it and its coordinates into
// the branch that uses it, so the gradients read lanes that never computed them.
#version 450
layout(location = 0) in vec4 uv0;
layout(binding = 1) uniform sampler2D pointTex5;
layout(location = 0) out uvec4 hash;
void main() {
  bool b8 = false;
  int n10 = int(texture(pointTex5, uv0.zy * 0.5).x * 8.0);
  if (float(uv0) > 0.25) return;
  b8 = n10 < 4;
  if (b8) hash.yzw = uvec3(1u);
}
