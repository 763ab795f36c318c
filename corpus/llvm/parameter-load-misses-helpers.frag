// wavediff case 1
// stage: frag
// inputs: mixed 990720076
// live: 0x0000800000000000
// spelling: 2994648343
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx1201
// wave: 32
// verdict: derivative-mismatch
// suspect: wqm
// rule: parameter-load-misses-helpers
// end
// A parameter load is scheduled into an exact stretch of a branch. Its s_wqm then lacks the quads
// of which only helpers took the branch.
#version 450
layout(location = 0) in vec3 uv0;
layout(binding = 1) buffer Data4 { ivec2 slots[]; } data4;
layout(binding = 2) uniform sampler2D pointTex5;
layout(location = 3) out vec4 out27;
void main() {
  float f9 = 0.0;
  vec2 v10 = vec2(0.0);
  if (bool(textureLod(pointTex5, uv0.xz, 0.0))) {
    data4.slots[0u] = ivec2(0);
    f9 = uv0.z;
  }
  v10 = dFdy(vec2(f9));
  out27 = v10.xyxy;
}
