// wavediff case 1
// stage: vert
// inputs: mixed 555192742
// spelling: 1641109245
// compiler: llvm
// llc-version: 19.1.7
// chip: gfx1100
// wave: 64
// verdict: hazard
// suspect: hazard
// rule: forwarding-across-exec-write
// end
// An add reads one VGPR from before the loop, and one from the last round, after which exec
// changed. Nothing guards that.
#version 450
layout(location = 0) in vec4 attr0;
layout(location = 1) in uvec2 attr1;
layout(location = 0) out uvec4 hash;
layout(location = 1) out vec4 sum;
void main() {
  hash = uvec4(0u);
  sum = vec4(0.0);
  float f8 = attr0.w;
  vec3 v30 = vec3(ivec3(attr1.xyx) & 3);
  for (int i31 = 0; i31 < int(v30.y * 8.0) && bool(f8); i31++) {
    float f32 = float(v30);
    sum.y += f32;
  }
}
