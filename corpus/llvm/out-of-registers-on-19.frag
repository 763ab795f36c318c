// wavediff case 1
// stage: frag
// inputs: mixed 3753691681
// parts: yes
// register-limit: 24
// spelling: 3073729980
// compiler: llvm
// llc-version: 19.1.7
// chip: gfx1030
// wave: 32
// verdict: compiler-crash
// suspect: other
// rule: llc-stopped-exit-code-error-ran-out-of
// end
// Under a register limit, the allocator gives up instead of spilling.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_quad : require
layout(location = 0) in vec4 uv0;
layout(binding = 0) uniform Params2 { vec4 scaleA; ivec2 listB[8]; uvec4 listC[16]; } params2;
layout(push_constant) uniform Push3 { vec3 scaleA; uvec2 bitsB; } push3;
layout(binding = 1) buffer Table4 { vec4 scaleA; float items[16]; } table4[4];
layout(location = 0) out uvec4 hash;
layout(location = 1) out vec4 sum;
layout(location = 2) out ivec2 out28;
layout(location = 3) out vec4 rough;
layout(location = 4) out vec4 out29;
void main() {
  hash = uvec4(0u);
  sum = vec4(0.0);
  rough = vec4(0.0);
  mat2 m9 = mat2(vec2(1.0), uv0.wy);
  hash.zw = hash.zw * 33u + subgroupBallot(!helperInvocationEXT() && (1 & 1) == 1).xy;
  int n10 = (16777215 ^ int(table4[uint(int(push3.scaleA.x * 8.0)) & 3u].scaleA.x * 8.0)) + 9;
  uint u11;
  uint u12 = uaddCarry(uint(float(n10 & 7)) >> (max(params2.listC[(n10 & 3) + 10].w, params2.listC[(uint(int(params2.scaleA.x * 8.0)) & 3u) + 9u].x) % 5u), uint(n10), u11);
  vec2 v14 = dFdxCoarse(m9[0]);
  vec2 v16 = subgroupInclusiveMax(mix(subgroupQuadSwapVertical(uv0.wz), vec2(-64.0), bvec2(helperInvocationEXT())));
  for (int i17 = 4; i17 > 0 && uvec2(1u).y <= uint(int(v14.y * 8.0)); i17--) {
    uvec3 u18 = uvec2(ivec2(v14 * 8.0)).yxx;
    hash.w += (u12 + u18.x) >> ((uvec2(1u).y >> 1u) % 5u);
    vec3 v19 = subgroupShuffle(-abs(v16.yxx), subgroupBallotFindLSB(subgroupBallot(!helperInvocationEXT())));
    hash.xyz = hash.xyz * 33u + uvec3(u18.yz, 1u);
    hash += uvec4(1u);
    hash.yzw = hash.yzw * 33u + uvec3(uvec2(1u), 1);
    sum.yzw += v19;
  }
  precise float p26 = push3.scaleA.z * (float(params2.listB[((params2.listC[2].z & 3u) | 8u) - 7u].y & 15) * 0.25) * 0.5 * 0.76 + abs(table4[params2.listC[7].z & 3u].items[13] + table4[params2.listB[4].x & 3].items[15]) + (float(push3.bitsB.y & 63u) * 0.0625 + table4[sign(params2.listB[int(push3.bitsB.x) & 7].y + int(params2.scaleA.w * 8.0)) & 3].items[(push3.bitsB.y & 3u) + 10u] * table4[(params2.listB[int(params2.listC[15].w) & 7].y * 32767) & 3].items[(push3.bitsB.x & 3u) + 11u]);
  hash.w = hash.w * 33u + uint(int(p26 * 67108864.0));
  vec4 v27 = log2(abs(push3.scaleA.xzyx * vec4(-2.125, 1.375, 1.125, -4.0)) + 0.25);
  hash.xy = hash.xy * 33u + subgroupBallot(!helperInvocationEXT() && uint(1) <= 8u).xy;
  out28 = ivec2(1);
  rough += v27;
  out29 = vec4(-abs(mat4(1.0)[0].y));
}
