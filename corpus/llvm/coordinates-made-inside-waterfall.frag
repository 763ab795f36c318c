// wavediff case 1
// stage: frag
// inputs: mixed 722878471
// register-limit: 24
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx1030
// wave: 32
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// Under a register limit, a sample's coordinates are computed inside its waterfall loop, so the
// rest of the quad lacks them.
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(location = 0) noperspective sample in vec2 uv0;
layout(binding = 0) uniform Params2 {
  vec4 scaleA;
  uvec4 bitsB;
  int listC[4];
  vec3 scaleD;
  ivec4 bitsE;
} params2;
layout(binding = 1) uniform Sets3 { vec4 scaleA; uvec4 bitsB; } sets3[4];
layout(binding = 2) restrict readonly buffer Table4 { vec4 scaleA; int items[]; } table4;
layout(binding = 4) uniform sampler2D pointTex6;
layout(binding = 5) uniform sampler2D pointSet7[4];
layout(binding = 6) uniform samplerCube pointCube8;
layout(location = 0) out uvec4 hash;
layout(location = 1) out vec4 sum;
layout(location = 2) out vec4 out33;
void main() {
  hash = uvec4(0u);
  sum = vec4(0.0);
  int n9 = int(texture(pointCube8, floor(uv0.yxx * 8.0) * 0.125 + vec3(0.0625, 0.0078125, 0.0009765625)).y * 8.0);
  int n10 = table4.items[(n9 & 7) + 30] + table4.items[((table4.items[241] & 7) | 56) - 8];
  vec3 v11 = vec3(sets3[nonuniformEXT(uint(n10) & 3u)].scaleA.yx, gl_FragCoord.z);
  int i12 = 0;
  for (; i12 < (n10 & 3) + 1; i12++) {}
  vec2 v18 = texture(pointTex6, vec2(1.0)).wy;
  hash.w += uint(v18.x * 8.0) + sets3[params2.bitsE.w & 3].bitsB.z;
  float f19 = textureOffset(pointSet7[nonuniformEXT((sets3[nonuniformEXT(int(textureLod(pointSet7[(9 + int(vec4(1.0).w * 8.0)) & 3], v11.xz, float(n10 & 3)).z * 8.0) & 3)].bitsB.y ^ 0x7e33c7e9u) & 3u)], abs(uv0.yx) + uv0, ivec2(1, 4)).x;
  int n20 = 2147483647;
  if (uint(n20) - uint(f19 * 8.0) <= uint(texture(pointTex6, vec2(1.0)).x * 8.0)) {
    n10 = int(vec4(1.0).x * 8.0) & table4.items[(sets3[2].bitsB.x & 7u) + 78u];
    n20 = 9;
  }
  vec2 v21 = sets3[nonuniformEXT((n20 - i12) & 3)].scaleA.wy;
  vec4 v22 = table4.scaleA;
  if (v21.x < vec4(1.0).y) {
    float f31 = f19 * v11.y;
    sum.y += f31;
  } else {
    vec2 v24 = texelFetch(pointSet7[0], ~ivec2(uv0 * 8.0) & 7, 1).xy;
    bool b25 = v22.y > -0.25;
    if (!b25) {
      vec4 v26 = textureProjLod(pointSet7[params2.bitsB.z & 3u], vec3(uv0 * 0.125, 4.0), float(n10 & 3)).wxyz;
      sum += v26;
      sum.zw += vec2(1.0, 1.0);
    } else {
      b25 = (sets3[(table4.items[23] - params2.listC[3]) & 3].bitsB.z & 3u) == 0u != b25;
    }
    hash.w = hash.w * 33u + uint(b25);
    sum.xy += v24;
  }
  if (texture(pointTex6, (vec2(1.0) + vec2(-1.0, 0.0)) * 0.125).w < 0.625) {}
  out33 = vec4(v11.xz, v21.y, 1.0);
}
