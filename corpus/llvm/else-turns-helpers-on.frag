// wavediff case 1
// stage: frag
// inputs: plain 2
// live: 0x0000000000060000
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: tonga
// verdict: exec-mask-mismatch
// suspect: wqm
// rule: helper-stores
// end
// One arm is in whole quad mode and the other is exact. The saved mask still holds the first arm's
// helpers, so the s_xor that should switch arms turns them on, and they store.
#version 450
layout(binding = 3) buffer D { int d[]; };
layout(binding = 1) uniform sampler2D t;
layout(location = 0) in vec4 v;
layout(location = 2) out vec4 o2;
layout(location = 3) out ivec4 q;
void main() {
  float c = 0.0;
  int i = int(gl_FragCoord);
  int j = 1;
  switch (i) {
  default:
    if (bool(gl_FragCoord)) i = 0;
  case 2:
    j = 0;
  }
  c = interpolateAtOffset(v, vec2(0.0)).x;
  if (bool(texture(t, vec2(v)))) {
    c = 0.0;
    d[0] = j;
  } else {
    q.w = int(v);
  }
  o2.xyz = vec3(c);
  q.xyz = ivec3(i);
}
