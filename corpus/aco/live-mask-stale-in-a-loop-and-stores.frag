// wavediff case 1
// stage: frag
// inputs: mixed 1536921639
// live: 0x0000000ff0000000
// spelling: 1445205046
// compiler: aco
// radv-version: 25.0.7
// chip: tonga
// verdict: exec-mask-mismatch
// suspect: wqm
// rule: helper-stores
// end
// The next round starts from the live mask of before the discard, and the discarded lanes run the
// atomic.
#version 450
layout(location = 1) in vec2 color1;
layout(location = 5) flat in ivec2 flat5;
layout(binding = 2) uniform sampler2D pointTex8;
layout(r32i, binding = 6) uniform iimage2DArray canvas12;
layout(location = 0) out vec4 sum;
layout(location = 1) out uvec4 hash;
void main() {
  float f17 = texture(pointTex8, vec2(0.0)).w;
  for (int i21 = 0; i21 < 5; i21++) {
    if (bool(flat5)) {
      sum = vec4(1.0);
      discard;
    }
    imageAtomicCompSwap(canvas12, ivec3(gl_FragCoord), 1, 0);
    for (int i38 = (int(color1.x * 8.0) & 3) + 1; i38 >= 1; i38--) hash.yzw = uvec3(f17);
  }
}
