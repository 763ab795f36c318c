// wavediff case 1
// stage: frag
// inputs: mixed 3482470791
// register-limit: 24
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx1030
// wave: 32
// verdict: derivative-mismatch
// suspect: wqm
// rule: spill-in-exact-mode
// end
// Under a register limit, a sample's coordinate is reloaded in exact mode.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(location = 0) in vec3 uv0;
layout(binding = 0) uniform Params2 { vec4 listA[3]; uint bitsB; layout(row_major) mat3 matrixC; } params2;
layout(push_constant) uniform Push3 { float scaleA; uvec4 bitsB; vec3 scaleC; } push3;
layout(binding = 1) buffer Table4 { vec3 scaleA; float items[]; } table4;
layout(binding = 2) uniform sampler2D pointTex5;
layout(binding = 3) uniform samplerCube pointCube6;
layout(binding = 4) uniform sampler2D tex7;
layout(location = 0) out vec4 sum;
layout(location = 2) out uvec4 hash;
layout(location = 3) out vec4 rough;
void main() {
  sum = vec4(0.0);
  hash = uvec4(0u);
  rough = vec4(0.0);
  float f8 = textureGrad(pointCube6, floor(uv0 * 8.0) * 0.125 + vec3(0.0625, 0.0078125, 0.0009765625), fract(gl_FragCoord.wxz) * 0.25, fract(uv0) * 0.25).w;
  int n11 = subgroupAdd(mix(int(1u), 0, helperInvocationEXT()));
  vec2 v20 = dFdy(uv0.yz * gl_FragCoord.x);
  vec3 v22 = texture(pointTex5, -abs(vec2(1.0))).zwy;
  vec4 v24 = subgroupShuffle(gl_FragCoord, subgroupBallotFindMSB(subgroupBallot(!helperInvocationEXT())));
  sum.y += floor(table4.items[(push3.bitsB.z & 7u) + 2u]);
  float f25 = textureLod(pointCube6, v22 * 2.0 + vec3(0.0625, 0.0078125, 0.0009765625), 0.0).z;
  vec3 v26 = params2.listA[1u % 3u].wyz;
  float f28 = table4.scaleA.x * params2.listA[0].x + push3.scaleC.z;
  if (textureGrad(pointTex5, vec2(table4.items[push3.bitsB.y & 255u]) * 0.25, fract(floor(vec2(f28) * 32.0) * 0.015625) * 0.125, params2.listA[params2.bitsB % 3u].wy * 0.25).x < 0.75) f28 -= params2.listA[0].z;
  vec2 v30 = dFdy(texture(pointTex5, vec2(1.0), float(int(v20.y * 8.0) & 3) + -2.0).yz);
  float f31 = texture(tex7, abs(gl_FragCoord.xw), float(int(f28 * 8.0) & 3) + -2.0).w;
  ivec4 n32 = max(ivec4(int(f8 * 8.0)), ivec4(1));
  vec3 v33 = texture(pointCube6, floor(uv0 * 8.0) * 0.125 + vec3(0.0625, 0.0078125, 0.0009765625)).zwx;
  uint u34 = uint(n11);
  sum.y += fma(0.0, f25, float(n32));
  hash.x += u34;
  sum.w += 0.0;
  sum += v24;
  sum.yzw += v26;
  sum.xy += v30;
  hash.yzw += uvec3(v33 * 16.0);
  rough.w += f31;
}
