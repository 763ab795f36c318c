// wavediff case 1
// stage: frag
// inputs: mixed 3380385396
// parts: yes
// register-limit: 32
// spelling: 0
// compiler: llvm
// llc-version: 19.1.7
// chip: bonaire
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// The copy that splits the live range of v10.y runs for one arm of the ?: alone.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_quad : require
layout(location = 0) in vec2 uv0;
layout(location = 1) in vec2 color1;
layout(location = 2) noperspective centroid in vec3 color2;
layout(binding = 0) uniform Params4 { vec4 scaleA; uint bitsB; vec4 scaleC; vec4 scaleD; } params4;
layout(binding = 1) buffer Data5 { float slots[]; } data5;
layout(binding = 2) uniform sampler2D pointTex6;
layout(location = 0) out uvec4 hash;
layout(location = 1) out vec4 sum;
uint slot = uint(gl_FragCoord.y) * 16u + uint(gl_FragCoord.x);
layout(location = 2) out uvec3 out29;
layout(location = 3) out float out30;
layout(location = 4) out vec4 out31;
layout(location = 5) out vec4 out32;
void main() {
  hash = uvec4(0u);
  sum = vec4(0.0);
  vec4 v7 = color1.xyxy;
  vec4 v10 = uv0.yxxy * 0.0;
  if (bool(texture(pointTex6, v7.wx))) {
    hash.yz = uvec2(v10);
    v10.x = 1.0;
    hash.w = 1u;
    sum += vec4(1.0);
  }
  vec2 v14 = params4.scaleA.yx;
  float f15 = float(v10);
  vec4 v16 = subgroupInclusiveMin(v7);
  if (bool(v14)) {
    int n18 = int(gl_SubgroupInvocationID);
    data5.slots[0u] = float(n18);
  }
  bool b19 = true;
  for (uint i20 = 5u; i20 > 0u && bool(f15); i20--) b19 = false;
  vec2 v21 = vec2(b19);
  data5.slots[0u] = 0.0;
  vec2 v22 = v21;
  v22 += 1.0 > v22.y ? v22 * 16.0 : v22 * 64.0;
  float f24 = texture(pointTex6, vec2(color2)).x;
  hash.zw += uvec2(!helperInvocationEXT());
  data5.slots[slot] = f24 * float(color1);
  uint u25 = uint(v10.w);
  data5.slots[0u] = float(color2);
  float f26 = subgroupQuadSwapDiagonal(v22.x);
  float f27 = textureProj(pointTex6, uv0.xyx, 0.0).w;
  float f28 = subgroupInclusiveMax(mix(uv0.x, -64.0, helperInvocationEXT())) + fract(v10.x);
  out29 = uvec3(u25);
  out30 = v10.y;
  out31 = v16;
  out32 = vec4(0.0, f26, f27, f28);
}
