// wavediff case 1
// stage: vert
// inputs: mixed 2752599248
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx1201
// wave: 64
// verdict: output-mismatch
// suspect: control-flow
// rule: mask-from-other-branch
// end
// The compare that turns a uniform bool into a lane mask is put before the waterfall loop's restore
// of exec, and so runs with no lane on.
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(location = 0) in vec3 attr0;
layout(location = 1) in ivec2 attr1;
layout(binding = 0) uniform Params3 {
  vec4 scaleA;
  uvec4 listB[16];
  int bitsC;
  uvec4 listD[65];
  ivec2 bitsE;
  vec2 scaleF;
} params3;
layout(binding = 1) buffer Table4 { vec2 scaleA; ivec4 bitsB; float items[]; } table4;
layout(binding = 3) uniform sampler2D pointTex6;
layout(binding = 4) uniform sampler2D pointSet7[2];
layout(location = 0) out uvec4 hash;
void main() {
  hash = uvec4(0u);
  ivec2 n8 = (ivec2(attr0.zx * 8.0) & 2147483647) % ((ivec2(gl_VertexIndex) & 7) | 2);
  bool b11 = (params3.listB[(params3.bitsE.x & 3) + 11].y & 3u) < 3u ? (table4.bitsB.y & 3) < 3 : table4.scaleA.y >= -0.25;
  float f12 = textureGrad(pointSet7[nonuniformEXT(attr1.y & 1)], attr0.zx * 0.5, vec2(n8) * 0.125 * 0.25, attr0.zy * 0.125).y;
  if (b11) {
    bool b16 = textureLod(pointTex6, vec2(f12) * -abs(attr0.zx) * 0.5, 2.0).x < 0.375;
    hash.xy = uvec2(b16);
  } else {
    int i19 = 0;
    if (0 < int(n8) + 1) i19++;
    hash.x = uint(i19);
  }
  gl_Position = vec4(f12);
}
