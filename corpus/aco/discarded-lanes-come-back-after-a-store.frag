// wavediff case 1
// stage: frag
// inputs: mixed 830510682
// spelling: 1693285519
// compiler: aco
// radv-version: 25.0.7
// chip: fiji
// verdict: output-mismatch
// suspect: control-flow
// rule: mask-from-last-iteration
// end
// Whole quad mode is entered anew after a store, with the lanes that a discard has ended.
// v_readfirstlane then reads one of them.
#version 450
#extension GL_KHR_shader_subgroup_ballot : require
layout(location = 0) in vec4 uv0;
layout(binding = 0) uniform Params3 {
  vec4 scaleA;
  ivec4 bitsB;
  mat4 matrixC;
  layout(row_major) mat3 matrixD;
  layout(row_major) mat2 matrixE;
  uvec2 bitsF;
} params3;
layout(binding = 1) buffer Data4 { uint maxes[4]; ivec3 slots[]; } data4;
layout(binding = 2) buffer Data5 { int items[8]; int adds[4]; uint slots[]; } data5;
layout(binding = 3) uniform sampler2D pointTex6;
layout(binding = 4) uniform sampler2D pointSet7[4];
uint slot = uint(gl_FragCoord.y) * 16u + uint(gl_FragCoord.x);
layout(location = 0) out uvec4 hash;
layout(location = 1) out vec4 sum;
void main() {
  hash = uvec4(0u);
  sum = vec4(0.0);
  atomicMax(data4.maxes[uint(1) & 3u], uint(int(params3.scaleA.w * 8.0)) ^ params3.bitsF.y ^ uint(texture(pointSet7[data5.items[4] & 3], params3.scaleA.zx * 0.125).x * 8.0));
  for (int i18 = min(data5.items[(gl_SubgroupInvocationID & 3u) + 4u] & 7, 4) + 1; i18 >= 1; i18--) {
    if ((int(gl_FragCoord.x) & 3) != 1 && gl_FragCoord.z >= 0.75) discard;
  }
  ivec2 n21 = ivec2(params3.matrixC[1].wz * 8.0);
  vec4 v23 = params3.matrixE[0].yxxy - params3.matrixD[params3.bitsF.y & 1u].xxyz;
  data5.slots[slot] = uint(textureGrad(pointSet7[abs(ivec4(1).x ^ 11) & 3], (v23.xw - uv0.xz) * 0.5, (vec2(ivec4(1).zw & 7) * 0.125 + abs(v23.wy)) * 0.25 * 0.125, textureProjLod(pointSet7[((uvec2(1u).y & 1u) >= 1u ? params3.bitsF.x : uvec2(1u).x) & 3u], vec3(vec4(1.0).yz, -2.0), float(int(v23.w * 8.0) & 3)).wz * 0.25).y * 8.0);
  if (!gl_HelperInvocation) {
    uint u31 = subgroupBroadcastFirst(slot);
    data4.slots[u31] = ivec3(int(textureLod(pointTex6, vec3(1.0).xz * 0.5, 3.0).x * 8.0), n21.x ^ params3.bitsB.w, int(vec3(1.0).y * 4.0) << 20);
  }
  uint u33 = uvec2(1u).x % (uint(int(v23.w * 8.0)) | 1u);
  int n34 = 1 + 8 + min(int(u33), 1);
  n34 = n34 * 3 + (int(v23.x * 8.0) | 5) * 15;
  u33 += uint(n34);
  for (int i35 = 5; i35 > 0; i35--) {
    hash.yz += subgroupBallot(!gl_HelperInvocation).xy;
    vec4 v37 = texelFetch(pointTex6, ivec2(u33) & 15, 0);
    sum += v37;
  }
}
