// wavediff case 1
// stage: frag
// inputs: mixed 2660775846
// spelling: 0
// compiler: llvm
// llc-version: 19.1.7
// chip: gfx900
// verdict: hang
// suspect: control-flow
// rule: no-lanes-on
// end
// The demote leaves no lane on in its branch, and the code runs on. The uniform loop leaves by
// s_cbranch_execnz, so it never ends.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_EXT_nonuniform_qualifier : require
layout(location = 1) flat in ivec4 flat1;
layout(binding = 0) uniform Params2 { vec4 scaleA; ivec4 bitsB; vec3 listC[4]; vec4 listD[16]; } params2;
layout(binding = 1) restrict readonly buffer Table3 { vec2 scaleA; uvec4 bitsB; float items[16]; } table3[4];
layout(binding = 2) buffer Data4 { int items[4]; int slots[]; } data4;
layout(binding = 3) buffer Data5 { vec4 slots[]; } data5;
layout(binding = 4) uniform sampler2D pointTex6;
layout(binding = 5) uniform sampler2D pointSet7[3];
uint g9 = 0x2de76b16u;
layout(location = 0) out vec4 sum;
uint slot = uint(gl_FragCoord.y) * 16u + uint(gl_FragCoord.x);
layout(location = 1) out uvec4 hash;
layout(location = 3) out uvec2 out32;
void main() {
  sum = vec4(0.0);
  hash = uvec4(0u);
  uvec2 u11 = uvec2(0x24f39b3u);
  u11 = u11 * 3u + (uvec2(ivec2(vec2(1.0))) + uvec2(g9));
  vec2 v13 = texelFetch(pointSet7[nonuniformEXT((u11.y + g9) % 3u)], ivec2(data4.items[3], int(u11.x)) & 3, 2).yx;
  int i14 = 0;
  for (; i14 < min(flat1.z & 7, 5); i14++) u11 = u11 * 5u + (table3[3].items[table3[0].bitsB.w & 15u] < 0.25 ? u11 : uvec2(uint(data4.items[params2.bitsB.z & 3])));
  if (texture(pointSet7[nonuniformEXT((flat1.x + int(u11.y)) & 1)], i14 >= 5 ? v13 : -vec2(u11 & 15u)).w < 0.375) {
    int n16 = data4.items[int(table3[1].bitsB.x) & 3];
    if (!(texelFetchOffset(pointSet7[min((n16 << 31) & 3, 2)], ivec2(int(u11.x), i14) & 7, 0, ivec2(7)).x < 0.5)) demote;
    vec2 v18 = textureGrad(pointTex6, vec2(u11 & 15u) * 0.125 * 0.125, vec2(1.0).yx * 0.125, v13 * 0.125).zw;
    for (int i20 = 0; i20 < (int(g9) & 1) + 1; i20++) {
      bool b21 = textureGrad(pointSet7[nonuniformEXT(i14 & 1)], mix(v18, gl_FragCoord.zx, -vec2(1.0)) * 0.5, fract(floor(mix(gl_FragCoord.xw, v18, params2.listC[1].zx) * 64.0) * 0.015625) * 0.25, fract((u11.x & 3u) < 1u ? gl_FragCoord.yw : v18) * 0.125).y >= 0.375;
      bool b22 = data5.slots[slot].x < -0.25;
      u11.x += uint(b21);
      hash.z = hash.z * 33u + uint(b22);
    }
  }
  out32 = u11;
}
