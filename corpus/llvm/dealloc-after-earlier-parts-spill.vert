// wavediff case 1
// stage: vert
// inputs: mixed 2042925343
// parts: yes
// register-limit: 24
// spelling: 0
// compiler: llvm
// llc-version: 19.1.7
// chip: gfx1201
// wave: 32
// verdict: missing-wait
// suspect: waitcnt
// rule: scratch-store-pending-at-dealloc
// end
// The epilog frees the VGPRs, and with them scratch, while a spill of the main part may be pending.
#version 450
layout(location = 0) in vec3 attr0;
layout(location = 1) in uvec2 attr1;
layout(location = 2) in vec4 attr2;
layout(location = 4) in uint attr4;
layout(location = 5) in ivec4 attr5;
layout(location = 6) in vec4 attr6;
layout(binding = 3) uniform sampler2D pointTex11;
layout(location = 0) out uvec4 hash;
layout(location = 1) out vec4 sum;
void main() {
  hash = uvec4(0u);
  sum = vec4(0.0);
  ivec3 n15 = ivec3(texture(pointTex11, ivec2(attr4) & 7));
  int n16 = int(attr1) - attr5.w;
  if ((n16 > 8 ? bool(attr5.y) : false) && bool(attr5)) {
    vec4 v21 = attr6 + vec4(gl_VertexIndex);
    float f22 = float(n15);
    vec2 v23 = fma(attr2.yw, attr0.zx, vec2(0.0));
    hash += uvec4(v21);
    sum.xyz += vec3(f22, v23);
  }
}
