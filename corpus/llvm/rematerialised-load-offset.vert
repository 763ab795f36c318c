// wavediff case 1
// stage: vert
// inputs: mixed 1265061070
// register-limit: 24
// spelling: 2692126090
// compiler: llvm
// llc-version: 22.1.8
// chip: tahiti
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// Short of SGPRs, LLVM loads the upper half of an s_load_dwordx8 at offset 0 again, with
// s_load_dwordx4 at 0x10. These chips count that in dwords, so it gets another buffer's descriptor.
// The rest of the shader is only there to use up registers.
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(location = 0) in vec4 attr0;
layout(location = 2) in uvec3 attr2;
layout(binding = 0) uniform Params4 {
  vec4 listA[65];
  ivec4 bitsB;
  ivec4 listC[8];
  vec4 scaleD;
  uvec4 bitsE;
} params4;
layout(binding = 1) uniform Sets5 { vec4 scaleA; uvec4 bitsB; } sets5[2];
layout(binding = 2) restrict readonly buffer Table6 { vec4 scaleA; int bitsB; uint items[16]; } table6[4];
layout(binding = 3) buffer Data7 { uint items[8]; uint adds[4]; uvec4 slots[]; } data7[2];
layout(location = 0) out vec4 sum;
layout(location = 1) out uvec4 hash;
void fn17(inout float p18, uint p19, inout float p20) {
  if (int(data7[0].items[(int(p18 * 8.0) & 3) + 4]) >= 12 || (p18 >= 0.5 || p18 >= -0.25)) {
    float f21 = p18 + table6[3].scaleA.z;
    sum.w += f21;
  }
}
void main() {
  sum = vec4(0.0);
  hash = uvec4(0u);
  vec2 v9 = table6[(uint(params4.listC[((table6[2].items[(sets5[1].bitsB.w & 3u) + 9u] & 3u) | 8u) - 7u].y) + data7[params4.bitsB.w & 1].items[0]) & 3u].scaleA.zw * params4.listA[(data7[uint(params4.bitsB.x) & 1u].items[table6[params4.bitsB.x & 3].items[6] & 7u] & 7u) + 51u].xy + table6[params4.bitsB.z & 3].scaleA.wz;
  uint t24;
  t24 = data7[nonuniformEXT((sets5[nonuniformEXT((sets5[0].bitsB.w + attr2.y) & 1u)].bitsB.z - table6[params4.bitsE.w & 3u].items[params4.bitsE.y & 15u]) & 1u)].items[data7[nonuniformEXT(int(attr2.x) & 1)].items[uint(int(sets5[table6[0].bitsB & 1].scaleA.y * 8.0)) & 7u] & 7u] ^ attr2.y;
  float t22 = abs(dot(abs(sets5[table6[int(table6[int(data7[int(table6[0].items[3]) & 1].items[data7[1].items[1] & 7u]) & 3].items[11]) & 3].bitsB & 1].scaleA.wxzy + -2.0), step(table6[int(params4.bitsE.y) & 3].scaleA.y, vec4(params4.listC[(attr2.z & 3u) + 3u] & 63) * 0.25)));
  float t23 = -max(sets5[nonuniformEXT(int(t24) & 1)].scaleA.w, attr0.y);
  fn17(t22, data7[table6[table6[sets5[params4.listC[sets5[0].bitsB.x & 7u].z & 1].bitsB.y & 3u].bitsB & params4.listC[sets5[0].bitsB.w & 7u].w & 3].bitsB & 1].items[((data7[table6[params4.listC[6].y & 3].bitsB & 1].items[params4.bitsE.y & 7u] & 3u) | 4u) - 1u] & uint(int(params4.listA[(table6[data7[0].items[2] & 3u].items[table6[2].bitsB & 15] & 7u) + 41u].y * 8.0)), t23);
  float f25 = fract(dot(table6[params4.listC[7].x & 3].scaleA, vec4(float(data7[params4.bitsB.w & 1].items[5]), sets5[table6[0].bitsB & 1].scaleA.z, float((table6[params4.bitsB.y & 3].bitsB & 15) - 7) * 0.25, params4.listA[(table6[int(data7[table6[int(sets5[table6[3].items[11] & 1u].bitsB.x) & 3].bitsB & 1].items[2]) & 3].bitsB & 7) + 55].x)));
  uint u26 = data7[int(uint(params4.listC[uint(sets5[1].bitsB)]) & 1u)].items[(int(data7[1].items[table6[0].items[int(f25)] & 7u]) & 3) + 2];
  bool b27 = bool(u26 & 3u);
  for (int i28 = 0; i28 < 4 && bool(t24); i28++) {
    vec2 v29 = v9;
    if (b27) v29 = vec2(0.0);
    sum.xy += v29;
  }
}
