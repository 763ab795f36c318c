// wavediff case 1
// stage: frag
// inputs: mixed 3490918091
// parts: yes
// register-limit: 24
// spelling: 3964841698
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx1201
// wave: 32
// verdict: compiler-crash
// suspect: other
// rule: in-insertion-frame-finalization
// end
// Under a low VGPR limit, llc crashes as it saves the registers of whole-wave mode.
#version 450
#extension GL_KHR_memory_scope_semantics : require
layout(location = 0) in vec2 uv0;
layout(location = 1) in vec2 color1;
layout(location = 2) in vec2 color2;
layout(location = 3) centroid in vec3 color3;
layout(location = 4) in vec4 color4;
layout(location = 5) flat in uvec4 flat5;
layout(binding = 0) uniform Params6 {
  vec4 scaleA;
  ivec2 bitsB;
  uvec4 bitsC;
  ivec4 bitsD;
  vec4 listE[64];
} params6;
layout(push_constant) uniform Push7 { vec4 scaleA; uvec4 bitsB; vec4 scaleC; vec4 scaleD; } push7;
layout(binding = 1) buffer Data8 { int ands[4]; ivec4 slots[]; } data8;
layout(binding = 2) uniform sampler2D pointTex9;
layout(binding = 3) uniform samplerCube pointCube10;
layout(binding = 5) uniform isampler3D pointShape12;
layout(binding = 6) uniform sampler2DMS pointOther13;
layout(rg32i, binding = 7) uniform iimage2D canvas14;
uint slot = uint(gl_FragCoord.y) * 16u + uint(gl_FragCoord.x);
layout(location = 0) out vec4 sum;
layout(location = 1) out uvec4 hash;
layout(location = 2) out uvec2 out38;
layout(location = 3) out vec4 out39;
layout(location = 4) out vec4 rough;
layout(location = 5) out float out40;
layout(location = 6) out float out41;
void main() {
  sum = vec4(0.0);
  hash = uvec4(0u);
  rough = vec4(0.0);
  int n15 = int(texture(pointCube10, trunc(color2.xxy * 8.0) * 0.125 + vec3(0.0625, 0.0078125, 0.0009765625)).y * 8.0);
  vec4 v16 = textureProjLod(pointTex9, vec3(color1.yx * uv0 * 0.125, 2.0), float((int(color4.y * 8.0) | n15) & 3));
  uvec4 u17 = -flat5 + uvec4(0xffffffu);
  v16.xyw = clamp((v16.zyx + float(n15) * 0.125) * 2.0, -1.0, 1.0);
  int n18 = atomicXor(data8.slots[slot].w, int(params6.bitsC.z) / 7);
  u17 += uvec4(ivec4(dFdy(color4) * 8.0));
  int n19 = int(params6.listE[((params6.bitsB.y & 7) | 48) - 8].w * 8.0) & 15;
  int n20 = int(push7.scaleD.z * 8.0) & 3;
  vec2 v21 = textureLod(pointCube10, floor(color3 * 8.0) * 0.125 + vec3(0.0625, 0.0078125, 0.0009765625), float(n19 & 3)).wx;
  v16 -= (v21.yyxx - vec4(-2.0, 0.875, 2.25, 0.0)) * vec4(-0.5, -0.5, 4.0, -1.5);
  vec3 v22 = push7.scaleC.yxz * params6.listE[49].wyz - vec3(float(n20)) + vec3(-1.25, 4.0, -1.0);
  if (u17.y + push7.bitsB.w < 2u) {
    float f26 = color3.z + v22.x;
    v16 = interpolateAtCentroid(color4);
    v22.xz = v21;
    sum.z += f26;
  } else {
    sum.xy += fma(v16.wy, floor(uv0 * 8.0) * 0.125, color3.yx) * 0.5;
    v22 = vec3(push7.scaleC.w * push7.scaleC.w + push7.scaleC.y, push7.scaleA.w * float(n19), ceil(push7.scaleA.z));
    int i23 = 0;
    for (; i23 < 2; i23++) {
      v16 += fract(roundEven(color3.zxxy * color2.yxxy * 8.0) * 0.03125);
      if (push7.scaleD.z <= push7.scaleA.x) {
        vec2 v24 = vec2(-0.5, -2.0);
        imageStore(canvas14, ivec2(int(slot) & 15, int(slot) >> 4), ivec4(uvec4(uint(n18)) ^ push7.bitsB.z));
        sum.yz += v24;
        continue;
      }
    }
    vec4 v25 = texelFetch(pointTex9, sign(ivec2(i23) - ivec2(n15)) & 15, 0);
    v22.y = clamp(v22.z + color1.x, -32.0, 32.0);
    sum += v25;
  }
  vec4 v27 = push7.scaleA;
  v16 += params6.scaleA.wyzx;
  atomicStore(data8.slots[slot].y, max(n20 ^ params6.bitsB.y, int(texelFetch(pointOther13, params6.bitsB.yx & 1, int(params6.listE[25].w * 8.0) & 3).w * 8.0)), 1, 0, 0);
  float f28 = smoothstep(-2.0, 3.0, color4.x);
  if ((u17.z & 3u) != 1u) {
    v22 = min(params6.listE[7].zwx, v27.zxw);
    hash.w += clamp(u17.y, 2u, 9u);
    vec3 v29 = ceil((uv0.xxy * (ceil(v22 * 64.0) * 0.015625) + vec3(1.625, 0.625, 2.0)) * 4.0) * 0.015625 * roundEven(v27.zxy) * 0.25;
    uint i30 = 0u;
    for (;; i30++) {
      float f31 = fract(color4.z + v16.z) * (fract(color4.z + v16.z) * 32.0) + (color4.z - -abs(push7.scaleD.y));
      hash.xy += min(uvec2(i30), u17.wz);
      if (uint(textureLod(pointShape12, color3 * 0.25, float(int(u17.x) & 3)).y) != uint(int(v29.z * 8.0)) >> 2u) {
        vec3 v32 = textureGrad(pointCube10, ceil(clamp(v27.wzx - v16.y, 0.0, 1.0) * 8.0) * 0.125 + vec3(0.0625, 0.0078125, 0.0009765625), fract(roundEven((color4.zxw + vec3(f31)) * 32.0) * 0.015625) * 0.25, fract(roundEven(max(v29, -abs(color4.zwy)) * 64.0) * 0.015625) * 0.125).wzx;
        hash.z += uint(float(textureLod(pointShape12, textureLod(pointCube10, params6.listE[params6.bitsC.x & 63u].yxw + vec3(0.0625, 0.0078125, 0.0009765625), float(n20)).wyx, float((n19 << 4) & 3)).y & 15));
        v29.yxz += v32;
        break;
      }
      if (i30 >= (uint(v21.y * 8.0) & 3u) + 1u) break;
    }
    u17.w += i30;
    sum.yzw += v29;
  }
  hash.x += uint(int(u17.w) >> (int(v21.y * 8.0) & 3));
  int n33 = textureLod(pointShape12, color4.xzw * 0.25, float(int(u17.y) & 3)).w * 5;
  int n34 = n20;
  uvec2 u35 = clamp(uvec2(ivec2(v16.zx * 8.0)), 2u, 13u);
  if (int(v22.z * 8.0) >= int(u35.x)) {
    vec2 v36 = textureLod(pointTex9, (vec2(float(n33 & 15)) + float(n34) * 0.125) * 0.125, float(int(textureGrad(pointTex9, uv0, fract(color1) * 0.25, vec2(float(n34)) * 0.5 * 0.25).y * 8.0) & 3)).wz;
    imageStore(canvas14, ivec2(int(slot) & 15, int(slot) >> 4), (ivec2(u35).yxyx >> 25) | clamp(int(u17.y), -4, 1));
    if (u35.y > uint(n34)) return;
    v22.yz += v36;
  } else {
    float f37 = textureLod(pointCube10, textureLod(pointTex9, v21.yx, 2.0).xyw * 2.0 + vec3(0.0625, 0.0078125, 0.0009765625), float((n15 + int(u35.x)) & 3)).z;
    v22.x += f37;
  }
  out38 = u17.xz;
  out39 = vec4(v16.w, v22);
  rough.w += f28;
  out40 = v16.w;
  out41 = 0.5;
}
