// wavediff case 1
// stage: frag
// inputs: mixed 2154115006
// register-limit: 24
// spelling: 4151599608
// compiler: llvm
// llc-version: 22.1.8
// chip: tahiti
// verdict: derivative-mismatch
// suspect: wqm
// rule: copy-in-exact-mode
// end
// The register allocator moves a barycentric to another VGPR in exact mode, and v_interp then reads it
// in whole quad mode. The rest of the shader is only there to use up registers.
#version 450
layout(location = 0) in vec2 uv0;
layout(location = 1) flat in uvec4 flat1;
layout(binding = 0) uniform Params2 {
  vec4 listA[69];
  ivec2 listB[67];
  ivec3 bitsC;
  vec2 listD[16];
  vec4 listE[69];
} params2;
layout(binding = 1) readonly buffer Table3 { float scaleA; ivec4 bitsB; ivec2 items[]; } table3;
layout(binding = 2) buffer Data4 { uint items[4]; int adds[4]; int slots[]; } data4;
layout(binding = 3) uniform sampler2D pointTex5;
uint slot = uint(gl_FragCoord.y) * 16u + uint(gl_FragCoord.x);
layout(location = 0) out uvec4 hash;
layout(location = 1) out vec4 sum;
layout(location = 2) out uvec4 out29;
void main() {
  hash = uvec4(0u);
  sum = vec4(0.0);
  vec3 v7 = vec3(table3.scaleA, gl_FragCoord.y, uv0.x);
  uint u8 = data4.items[0] * flat1.y;
  vec2 v9 = texture(pointTex5, gl_FragCoord.xw * 0.125).xz;
  float f10 = dFdx(v9.y * gl_FragCoord.y);
  atomicXor(data4.slots[slot], int(u8) / ((int(f10 * 8.0) & 7) | 1));
  float f11 = dFdx(v7.z);
  vec3 v12 = texture(pointTex5, v9).wzx;
  atomicAdd(data4.adds[data4.items[2] & 3u], table3.bitsB.y * int(data4.items[1]));
  u8 = 9u + data4.items[1];
  int n13 = params2.listB[(u8 & 7u) + 59u].y;
  uint u14 = data4.items[data4.items[2] & 3u];
  if (v9.y < 0.375) {
    int n15 = atomicXor(data4.slots[slot], int(u14) ^ int(f10 * 8.0));
    hash.x = hash.x * 33u + uint(n15);
  }
  vec2 v18 = texture(pointTex5, v7.yz * 0.5).zw;
  vec2 v19 = fma(vec2(float(true)), gl_FragCoord.xy, uv0);
  float f20 = dFdx(f11);
  uvec4 u21 = uvec4(0x7fffffffu, 0xffffffffu, 5u, 1u);
  uint i22 = 0u;
  do {
    i22++;
    vec2 v23 = texelFetchOffset(pointTex5, clamp(ivec2(int(data4.items[2])), 1, 7), 0, ivec2(4)).zy;
    vec2 v24 = textureLod(pointTex5, v18.yx, 3.0).xy;
    uint i25 = 0u;
    while (i25 < 4u && textureLod(pointTex5, v18, float(int(v23.x * 8.0) & 3)).y < 0.625) {
      i25++;
      uint u27 = 0u;
      if (false) u8 -= 0u;
      if (false) {
        int n28 = 0;
      }
      u21.x += 1u;
    }
    hash.x += 0u;
    hash.yz = hash.yz * 33u + uvec2(vec2(v24.x, v23.y));
  } while (i22 < 5u);
  out29 = u21;
  sum += vec4(0.0, v12);
  sum.xyz += vec3(v19, f20);
}
