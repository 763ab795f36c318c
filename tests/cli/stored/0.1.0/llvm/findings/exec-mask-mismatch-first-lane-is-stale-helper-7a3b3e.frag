// wavediff case 1
// stage: frag
// inputs: mixed 57717092
// spelling: 1534583423
// compiler: llvm
// llc-version: 19.1.7
// chip: tonga
// verdict: exec-mask-mismatch
// suspect: wqm
// rule: first-lane-is-stale-helper
// end
#version 450
#extension GL_KHR_shader_subgroup_ballot : require
layout(location = 0) in vec2 uv0;
layout(location = 1) in vec3 color1;
layout(binding = 0) uniform Params3 { vec2 listA[8]; uvec3 listB[16]; vec4 scaleC; ivec4 listD[3]; } params3;
layout(push_constant) uniform Push4 { vec4 scaleA; int bitsB; uvec4 bitsC; uvec2 listD[6]; } push4;
layout(binding = 1) buffer Table5 { vec4 scaleA; uvec2 bitsB; vec4 items[16]; } table5;
layout(binding = 2) buffer Data6 { uint slots[]; } data6;
layout(binding = 3) uniform sampler2D pointTex7;
layout(binding = 4) uniform samplerCube pointCube8;
uint slot = uint(gl_FragCoord.y) * 16u + uint(gl_FragCoord.x);
layout(location = 0) out vec4 sum;
layout(location = 1) out uvec4 hash;
layout(location = 2) out uvec3 out28;
layout(location = 3) out vec4 out29;
layout(location = 4) out uint out30;
layout(location = 5) out uint out31;
layout(location = 6) out uint out32;
void main() {
  sum = vec4(0.0);
  hash = uvec4(0u);
  bool b9 = (params3.listD[min(table5.bitsB.y & 3u, 2u)].y & 7) >= 4;
  data6.slots[slot] = push4.bitsC.y;
  bool b10 = !((int(color1.z * 8.0) & 1) != 0 ^^ (b9 || uv0.x >= -0.25));
  uvec4 u11 = table5.bitsB.yxxy * params3.listB[14].xyzx;
  uvec4 u12 = uvec4(textureGrad(pointTex7, vec2(push4.listD[4] & 63u) * 0.25, table5.items[(params3.listD[2].y & 3) + 7].zw * 0.125, table5.items[((params3.listB[1].z & 3u) | 12u) - 3u].yw * 0.125).wyzx * 8.0);
  vec4 v13 = reflect(table5.items[11].zyxw, table5.items[(int(params3.listB[4].z) & 3) + 8].ywxz);
  vec3 v14 = textureLod(pointCube8, vec3(push4.bitsC.xyz & 7u) * 0.25 + vec3(0.0625, 0.0078125, 0.0009765625), float(push4.bitsB & 3)).yzx;
  uvec4 u15 = uvec4(table5.bitsB.xyx, table5.bitsB.y);
  if (texture(pointCube8, v14 * 2.0 + vec3(0.0625, 0.0078125, 0.0009765625), float(int(u15.x) & 3) + -2.0).z < 0.5) data6.slots[slot] = 14u * u15.y;
  bool b16 = (b9 || b10) ^^ textureGradOffset(pointTex7, vec2(float(b10)), vec2(u12.yz) * 0.25 * 0.125, fract(roundEven(v13.yw * 8.0) * 0.03125) * 0.25, ivec2(3, -3)).x >= 0.75;
  bool b17 = (b10 ? b9 : b16) && (int(u11.z) & 3) == 0;
  if (!gl_HelperInvocation) {
    uint u18 = subgroupBroadcastFirst(slot);
    if (slot == u18) {
      data6.slots[u18] = u12.y - u11.w;
      vec3 v19 = textureLod(pointTex7, uv0 * 0.5, 2.0).wxy;
      float f20 = float(data6.slots[slot] & 7u);
      data6.slots[u18] = u15.x << 13u;
      sum += vec4(v19, f20);
    }
    hash.y = hash.y * 33u + u18;
  }
  if (!gl_HelperInvocation) {
    uint u21 = subgroupBroadcastFirst(slot);
    if (slot == u21) {
      data6.slots[u21] += (push4.bitsC.y & 7u) < 5u ? u11.x : u12.w;
      bool b22 = (data6.slots[u21] & 1u) >= 1u;
      hash.y += uint(b22);
    }
  }
  if (!b17 && uv0.y >= 0.0) {
    data6.slots[slot] = -u15.w;
    discard;
  }
  vec3 v23 = textureGrad(pointCube8, trunc(color1 * 8.0) * 0.125 + vec3(0.0625, 0.0078125, 0.0009765625), fract(floor(-v13.yzw * 32.0) * 0.015625) * 0.125, fract(gl_FragCoord.wxz) * 0.25).yxw;
  int n24 = int(data6.slots[slot]);
  float f25 = float(data6.slots[slot] & 15u) * 0.25;
  b9 = ((params3.listB[((u11.z & 3u) | 12u) - 7u].z & 1u) >= 1u ? (table5.bitsB.x & 7u) < 7u : u12.z < 5u) != b9;
  if ((u15.w & 7u) < 6u && u12.y >= 5u) {
    vec3 v26 = table5.items[int(u11.z) & 15].zyx;
    bvec2 b27 = lessThan(params3.listA[2], v13.xz);
    if (!b9) b27.y = false;
    else b27.x = (u15.z & 7u) < 4u;
    data6.slots[slot] = u12.z & uint(b27.x);
    hash.y += uint(b27.y);
    sum.xyz += v26;
  }
  out28 = uvec3(u11.y, u12.x, n24);
  out29 = vec4(v23, f25);
  out30 = uint(v23.y * 8.0);
  out31 = uint(false);
  out32 = uint(false);
}
