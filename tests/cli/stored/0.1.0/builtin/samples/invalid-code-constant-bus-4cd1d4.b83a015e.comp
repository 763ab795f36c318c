// wavediff case 1
// stage: comp
// inputs: mixed 2079087083
// register-limit: 36
// compiler: builtin
// chip: tonga
// fault: constant-bus-overflow
// verdict: invalid-code
// suspect: other
// rule: constant-bus
// end
#version 450
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 96) in;
struct Record15 { int a; float b; float c; };
shared uvec4 slots0[96];
shared vec2 slots1[96];
layout(binding = 0) uniform Params2 {
  vec4 scaleA;
  ivec4 bitsB;
  mat4 matrixC;
  vec2 scaleD;
  float scaleE;
  vec4 scaleF;
} params2;
layout(binding = 1) coherent buffer Data3 { int items[8]; uvec4 slots[]; } data3;
layout(binding = 2) uniform sampler2D pointTex4;
layout(binding = 3) uniform samplerCube pointCube5;
uvec4 hash = uvec4(0u);
layout(binding = 4) writeonly buffer Results12 { uvec4 slots[]; } results12;
uint slot = (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * 96u + gl_LocalInvocationIndex;
vec4 sum = vec4(0.0);
layout(binding = 5) writeonly buffer Results25 { vec4 slots[]; } results25;
void main() {
  slots0[gl_LocalInvocationIndex] = mix(gl_GlobalInvocationID.xy.xyyx, uvec4(gl_LocalInvocationIndex), greaterThanEqual(gl_GlobalInvocationID.xy & 3u, uvec2(3u)).xyyx);
  slots1[gl_LocalInvocationIndex] = vec2(params2.scaleF.y, -float(gl_LocalInvocationIndex & 15u));
  float f6 = -abs(float(gl_GlobalInvocationID.x & 63u)) * 1.0 + float(gl_LocalInvocationIndex & 15u) * 0.125;
  float f7 = max(-f6, 1.75);
  uvec4 u8 = subgroupBroadcastFirst(gl_GlobalInvocationID.xy.yxxy);
  vec4 v9 = abs(params2.matrixC[3].zy) * mat4x2(vec2(params2.scaleE), vec2(float(data3.items[2] & 7)), vec2(params2.scaleE), params2.scaleD);
  if (v9.z > -0.5 == ((gl_LocalInvocationIndex & 3u) == 1u)) {
    int a10[2] = int[2](int(gl_LocalInvocationIndex), int(u8.y));
    int n11 = subgroupMax(int(textureLod(pointCube5, fract(-abs(vec3(f6))) + vec3(0.0625, 0.0078125, 0.0009765625), 1.0).w * 8.0));
    a10[u8.w & 1u] = int(params2.scaleE * 8.0);
    v9 = floor(-v9) * 0.5;
    hash.yz += uvec2(a10[data3.items[6] & 1], n11);
  }
  bool b13 = true;
  int i14 = 0;
  do {
    i14++;
    Record15 r16 = Record15(int(u8.w), -1.875, f7 * 0.5);
    hash.xy = hash.xy * 33u + subgroupBallot(true).xy;
    b13 = i14 < (int(gl_LocalInvocationIndex) & 1) + 1 && i14 < min(int(u8.x) & 3, 2);
    uint u17 = subgroupMax(bitfieldExtract(uint(b13), 3, i14));
    bool b18 = subgroupExclusiveOr(f6 >= 0.5);
    uint u19 = gl_GlobalInvocationID.x * uint(int(r16.b * 8.0));
    if (subgroupShuffle(v9.y >= 0.25, subgroupBallotFindLSB(subgroupBallot(true)))) u19 = gl_LocalInvocationIndex & 14u;
    else u19 = uvec2(ivec2(params2.scaleD * 8.0)).xxyy[uint(int(params2.matrixC[2].w * 8.0)) & 3u];
    vec4 v20 = params2.scaleF;
    if ((int(b18) & 4) != 0) {
      u19 = uint(int(v20.y * 8.0)) + uint(data3.items[int(v20.z * 8.0) & 7]);
    } else {
      bool a21[4] = bool[4]((u19 & 1u) < 1u, true, b13, b13);
      int n22 = data3.items[uint(data3.items[4]) & 7u];
      float f23 = -floor(-v20.y);
      slots1[gl_LocalInvocationIndex].x = texelFetchOffset(pointTex4, ivec2(i14), 0, ivec2(7)).z;
      uint u24 = subgroupBroadcastFirst(gl_LocalInvocationIndex);
      u19 += uint(a21[gl_GlobalInvocationID.xy.x & 3u]);
      v9.x += f23;
      hash.yz += uvec2(u24, n22);
    }
    u8.x += u19;
    sum.xy += v20.xw;
    u8.z += u17;
  } while (b13);
  vec4 v26 = subgroupMin(-vec4(float(i14)));
  mat4 m27 = matrixCompMult(params2.matrixC, params2.matrixC);
  bool b28 = int(-abs(v9.x) * 8.0) > 0;
  hash.xy += subgroupBallot(true).xy;
  memoryBarrier();
  barrier();
  atomicOr(slots0[56].y, packUnorm2x16(abs(params2.scaleD) + 0.0078125));
  atomicOr(slots0[min(uint(int(params2.scaleF.y * 8.0)) & 127u, 95u)].y, ~uint(b13));
  atomicOr(slots0[data3.items[3] & 63].w, uint(float(i14)));
  memoryBarrier();
  barrier();
  hash += slots0[gl_LocalInvocationIndex];
  sum.zw += slots1[gl_LocalInvocationIndex];
  hash.w += gl_LocalInvocationIndex * uint(f7 * 8.0);
  hash = hash * 33u + u8;
  hash.x = hash.x * 33u + uint(b28);
  hash.xyz += uvec3(ivec3(v9.yzw * 512.0));
  sum += v26;
  sum += m27[data3.items[0] & 3];
  results12.slots[slot] = hash;
  results25.slots[slot] = sum;
}
