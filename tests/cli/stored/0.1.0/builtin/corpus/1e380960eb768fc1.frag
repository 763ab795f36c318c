// wavediff case 1
// stage: frag
// inputs: mixed 2107616381 2736810309
// chip: tonga
// end
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(location = 0) in vec4 uv0;
layout(location = 1) noperspective sample in vec2 color1;
layout(location = 2) flat in ivec2 flat2;
layout(location = 3) flat in vec3 flat3;
layout(binding = 0) uniform Params4 {
  vec2 scaleA;
  uvec4 listB[3];
  vec4 listC[4];
  vec2 scaleD;
  ivec3 listE[3];
} params4;
layout(binding = 1) uniform Sets5 { vec2 scaleA; uint bitsB; } sets5[4];
layout(push_constant) uniform Push6 { vec4 scaleA; uvec4 bitsB; uvec4 bitsC; ivec4 bitsD; } push6;
layout(binding = 2) buffer Table7 { vec3 scaleA; vec2 items[16]; } table7[3];
layout(binding = 3) buffer Data8 { int items[4]; int adds[4]; float slots[]; } data8;
layout(binding = 4) uniform sampler2D pointTex9;
layout(binding = 5) uniform texture2D image10;
layout(binding = 6) uniform sampler pointSampler11[3];
layout(binding = 7) uniform sampler2D tex12;
uint slot = uint(gl_FragCoord.y) * 16u + uint(gl_FragCoord.x);
layout(location = 0) out vec4 sum;
layout(location = 1) out vec4 rough;
layout(location = 2) out uvec4 hash;
layout(location = 3) out int out43;
layout(location = 4) out vec4 out44;
void main() {
  sum = vec4(0.0);
  rough = vec4(0.0);
  hash = uvec4(0u);
  bool b13 = texture(pointTex9, uv0.wx * 0.5, float(params4.listE[0].z & 3) + -2.0).y >= 0.75;
  float f14 = -(params4.listC[0].y - uv0.z);
  bool b15 = false;
  data8.slots[slot] = dFdx(uv0.x);
  vec4 v16 = vec4(data8.slots[slot]);
  ivec2 n17 = ivec2(int(b15)) | push6.bitsD.xz;
  float f18 = texture(sampler2D(image10, pointSampler11[1]), vec2(n17 & 15) * 0.125, -2.0).w;
  if ((flat2.x & 7) >= 3 == (params4.listE[int(table7[2].items[6].y * 8.0) & 1].z & 3) >= 2) {
    vec3 v19 = texture(tex12, vec2(f18), float(int(b13)) + -2.0).zyw;
    vec3 v20 = textureGather(pointTex9, uv0.yw * 0.25, 1).zwy;
    f18 += v20.x;
    sum.yz += v20.yz;
    rough.yzw += v19 * 0.0625;
  }
  b15 = f18 <= color1.y != b15;
  int n21 = int(texture(pointTex9, vec2(uvec2(uint(int(f14 * 8.0))) & 15u)).z * 8.0);
  vec2 v22 = dFdy(reflect(clamp(floor(vec2(f18) * 16.0) * 0.0625, -8.0, 8.0), fract(floor(uv0.xw * 8.0) * 0.125)));
  if (int(params4.scaleA.x * 8.0) < 5) {
    for (int i23 = 0; i23 < min(n21 & 3, 2) + 1; i23++) {
      vec2 v24 = textureLod(pointTex9, fma(sets5[nonuniformEXT((i23 < 1 ? uint(n21) : uint(n21)) & 3u)].scaleA, uv0.wx, vec2(f18)), 0.0).wx;
      uint u25 = sets5[1].bitsB;
      hash.y = hash.y * 33u + u25;
      sum.zw += v24;
    }
  }
  float f26 = dFdy(v22.x);
  uvec3 u27 = params4.listB[min(push6.bitsD.y & 3, 2)].xyz;
  vec2 v28 = table7[(u27.x | 5u) % 3u].items[(uint(int(table7[0].items[5].y * 8.0)) & 3u) + 4u];
  float f29 = push6.scaleA.x * f14 - 1.375;
  vec3 v30 = params4.listC[params4.listE[0].z & 3].wxz;
  vec4 v31 = vec4(4.0, -2.0, -1.0, -2.25);
  vec3 v32 = push6.scaleA.yzx;
  vec4 v33 = push6.scaleA.zwxy;
  int n34 = n17.y ^ 8;
  sum.xy += max(color1, uv0.yx);
  vec3 v35 = textureQueryLod(tex12, table7[nonuniformEXT(min(n17.x & flat2.x & 3, 2))].items[int(b15) + 7] * 0.5 + gl_FragCoord.xy * 0.001953125).xxy;
  float f36 = sets5[(int(u27.y) ^ -2147483648) & 3].scaleA.y;
  float f37 = table7[bitfieldInsert(int(push6.bitsB.x), 11, min(int(push6.bitsB.x) & 7, 4), push6.bitsD.z & 15) & 1].items[u27.z & 15u].y;
  data8.slots[slot] = clamp(uv0.z + v31.y, -32.0, 32.0);
  hash.x = hash.x * 33u + uint(floatBitsToInt(roundEven(f29 * 64.0) * 0.00390625 + 0.0009765625));
  float f38 = data8.slots[slot];
  vec4 v39 = textureLod(sampler2D(image10, pointSampler11[max(uint(int(v28.y * 8.0)), sets5[max(uint(int(f36 * 8.0)), sets5[push6.bitsD.z & 3].bitsB) & 3u].bitsB) & 1u]), v22 * 0.125, float(int(table7[nonuniformEXT(bitfieldInsert(n21, int(v30.y * 8.0), 4, 11) & 1)].items[int(v31.x * 8.0) & 15].x * 8.0) & 3)).zywx;
  vec4 v40 = textureProj(pointTex9, vec3(table7[nonuniformEXT(~uint(n21) & 1u)].scaleA.yz * 0.5, 2.0));
  if (flat3.z > f37) {
    int n41 = findMSB(int(f29 * 8.0));
    v31 = v32.xzxy;
    hash.y += uint(n41);
  }
  vec2 v42 = textureLod(sampler2D(image10, pointSampler11[min(uint(texture(pointTex9, v30.yz * 0.125, float(int(v30.x * 8.0) & 3) + -2.0).z * 8.0) & 3u, 2u)]), textureOffset(pointTex9, v39.wy, ivec2(-7, 5)).zw, float(floatBitsToInt(f37 + 0.0009765625) & 3)).wz;
  out43 = n34;
  out44 = v16;
  sum.yz += vec2(f26, v28.x);
  sum += v31;
  sum += v33;
  sum.xyz += vec3(f38, v39.xz);
  sum += v40;
  sum.zw += v42;
  rough.yzw += v35 * 0.125;
}
