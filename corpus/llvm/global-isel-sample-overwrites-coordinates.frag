// wavediff case 1
// stage: frag
// inputs: mixed 3844493867
// parts: yes
// spelling: 0
// llc-arg: -global-isel
// compiler: llvm
// llc-version: 22.1.8
// chip: bonaire
// verdict: derivative-mismatch
// suspect: wqm
// rule: derivative-in-divergent-flow
// end
// The first round of the waterfall loop puts texels over coordinates that the rest of the quad
// still needs.
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(location = 2) in vec3 color2;
layout(location = 3) flat in ivec4 flat3;
layout(binding = 1) buffer Table6 { vec4 scaleA; ivec4 bitsB; vec4 items[16]; } table6[2];
layout(binding = 3) uniform sampler2D pointSet8[4];
layout(location = 1) out float out16;
void main() {
  vec4 v13 = vec4(flat3);
  float f14 = float(bool(texture(pointSet8[(int(color2) * table6[nonuniformEXT(0)].bitsB.y) & 3], vec2(v13))));
  out16 = f14;
}
