// wavediff case 1
// stage: frag
// inputs: mixed 3738993832
// state: stipple
// parts: yes
// spelling: 1167648426
// compiler: llvm
// llc-version: 15.0.6
// chip: bonaire
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// hash is read from SGPRs whose copies have been sunk into a later block.
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(location = 0) in vec3 uv0;
layout(location = 1) centroid in vec4 color1;
layout(location = 2) in float color2;
layout(location = 3) flat in ivec4 flat3;
layout(binding = 0) uniform Params4 {
  vec4 scaleA;
  uvec4 bitsB;
  mat4 matrixC;
  uvec4 bitsD;
  vec4 scaleE;
  int bitsF;
} params4;
layout(binding = 1) uniform Sets5 { vec4 scaleA; ivec4 bitsB; } sets5[];
layout(push_constant) uniform Push6 { vec4 scaleA; uvec4 bitsB; uvec4 bitsC; vec4 scaleD; } push6;
layout(binding = 2) buffer Data7 { uint items[8]; ivec3 slots[]; } data7;
layout(binding = 3) uniform sampler2D pointTex8;
layout(binding = 4) uniform sampler2D pointSet9[2];
layout(binding = 5) uniform samplerCube pointCube10;
uint slot = uint(gl_FragCoord.y) * 16u + uint(gl_FragCoord.x);
layout(location = 0) out uvec4 hash;
layout(location = 1) out vec4 sum;
layout(location = 2) out float out37;
void main() {
  hash = uvec4(0u);
  sum = vec4(0.0);
  ivec3 n11 = mix(ivec3(int(data7.items[(push6.bitsB.w & 3u) + 4u])), ivec3(color1.xyw * 8.0), lessThan(uv0, vec3(-0.5)));
  float f12 = trunc((mix(color2, float((n11.y & 63) - 7), fract(floor(color1.z * 16.0) * 0.0625)) + fwidthCoarse(uv0.x)) * 8.0) * 0.03125;
  float f13 = clamp(f12, -32.0, 32.0);
  vec2 v14 = dFdxFine(uv0.yz);
  vec3 v15 = textureLod(pointCube10, push6.scaleA.zyw + vec3(0.0625, 0.0078125, 0.0009765625), 3.0).xzw;
  if ((sets5[(sets5[4].bitsB.x & 3) + 3].bitsB.z & 1) == 1) {
    float f16 = dFdyFine((n11.z & 1) < 1 ? f13 : v14.x);
    for (int i17 = (n11.x & 3) + 1; i17 > 0; i17--) {
      bool b18 = true;
      int i19 = 0;
      do {
        i19++;
        b18 = i19 < int(b18) + 1 && i19 == min((i17 + 6) & 7, 4);
        vec4 v20 = sets5[nonuniformEXT((uint(i19) * uint(n11.y)) & 7u)].scaleA;
        if ((uint(int(f16 * 8.0)) & 3u) != 0u) {
          vec3 v21 = interpolateAtCentroid(uv0);
          vec4 a22[4] = vec4[4](clamp(vec4(f16), -32.0, 32.0), v21.zyxx, color1, color1);
          vec4 v23 = clamp(floor(min(v20 * v21.xxyz + uv0.xyxz, mat4(v14.xyyx, sets5[3].scaleA.xwyz, v14.xyxy, uv0.xxyz) * abs(v21.xxzy)) * 8.0) * 0.125, -32.0, 32.0);
          if (b18) {
            for (uint i24 = 2u; i24 >= 1u && !b18; i24--) {
              vec2 v25 = sets5[(uint(int(v15.y * 8.0)) & 3u) + 3u].scaleA.xy;
              vec2 v26 = sets5[((i24 * 5u) & 3u) + 4u].scaleA.wy;
              int n27 = data7.slots[slot].y + (flat3.y | n11.x);
              bool b28 = (uint(int(v20.y * 8.0)) & 1u) != 1u || i17 >= 2;
              if (v25.y >= 0.25 || (uv0.z < 0.25 ^^ b28)) b28 = (uint(textureLod(pointCube10, v26.yxx + vec3(0.0625, 0.0078125, 0.0009765625), float(int(i24))).y * 8.0) & 2u) == 2u;
              f12 = 2.25;
              hash.zw = hash.zw * 33u + uvec2(n27, b28);
              sum.yz += v25;
            }
            v23[2] += textureGather(pointSet9[nonuniformEXT(i17 & 1)], v23.zy).z;
            bool b29 = textureLod(pointTex8, (v21.xz - vec2(f12)) * 0.125, 3.0).y >= 0.5;
            data7.slots[slot] += ivec3(int(textureLod(pointCube10, ceil(color1.yxz * 8.0) * 0.125 + vec3(0.0625, 0.0078125, 0.0009765625), 2.0).x * 8.0), ivec2(push6.bitsC.xz) ^ int(v15.z * 8.0));
            if (f13 + -2.375 > v15.z + v23.y) {
              float f30 = float(data7.slots[slot].z & 15);
              if (!b29) {
                float f31 = f12 * 2.625 + -2.0;
                hash.x = hash.x * 33u + uint(int(f31 * 4096.0));
              } else {
                f12 += fract(trunc(f13) - (v21.z + f12));
              }
              bool b32 = false;
              int i33 = 0;
              do {
                i33 += 2;
                vec3 v34 = max(params4.matrixC[data7.items[4] & 3u].wzy, v15);
                b32 = i33 >= 4 || i33 < ((int(v23.z * 8.0) - n11.x) & 3);
                if (b32) {
                  float f35 = -abs(mix(v34.y * clamp(trunc(v15.z * 16.0) * 0.0625, -8.0, 8.0), v34.y >= 0.5 ? v15.x : v34.z, (data7.items[push6.bitsB.z & 7u] & 3u) >= 2u || v34.z < 0.0));
                  hash.x += uint(int(f35 * 8192.0));
                }
                f13 = roundEven((f13 - fract(v20.z * f16 + (uv0.x * (ceil(-abs(f13) * 64.0) * 0.015625) + v23.w) * 0.5)) * 16.0) * 0.015625;
                hash.x += uint(int(v34.x * 512.0));
              } while (!b32);
              hash.x += uint(i33);
              sum.z += f30;
            }
          }
          vec4 v36 = textureGather(pointSet9[params4.bitsB.y & 1u], vec2(v23.x, a22[n11.x & 3].z) * 0.5, 3);
          sum.x += v23.y;
          sum += v36;
        } else {
          data7.slots[slot] = ivec3(params4.bitsF) * ivec3(params4.bitsF);
        }
      } while (b18);
      hash.y += uint(i19);
    }
  }
  out37 = f13;
}
