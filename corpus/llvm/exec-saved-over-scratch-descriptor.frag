// wavediff case 1
// stage: frag
// inputs: mixed 1073637721
// register-limit: 24
// spelling: 2220369982
// compiler: llvm
// llc-version: 19.1.7
// chip: gfx900
// verdict: output-mismatch
// suspect: other
// rule: mask-saved-over-descriptor
// end
// The scratch descriptor is in s[40:43], and a spill saves exec in s[42:43]. The shader is only there
// to use up registers.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_KHR_shader_subgroup_ballot : require
layout(location = 0) in vec3 uv0;
layout(location = 1) sample in vec3 color1;
layout(location = 2) flat in uvec3 flat2;
layout(binding = 0) uniform Params3 { float scaleA; ivec4 bitsB; ivec2 bitsC; } params3;
layout(binding = 1) uniform Sets4 { float scaleA; uvec2 bitsB; } sets4[3];
layout(binding = 2) buffer Table5 { int items[16]; } table5[4];
layout(binding = 3) buffer Data6 { uint items[4]; uvec4 slots[]; } data6;
layout(binding = 4) buffer Data7 { int slots[]; } data7[2];
layout(binding = 5) uniform sampler2D pointTex8;
layout(binding = 6) uniform usampler2D pointInts9;
float g11 = 0.0;
uint slot = uint(gl_FragCoord.y) * 16u + uint(gl_FragCoord.x);
layout(location = 0) out vec4 sum;
layout(location = 1) out vec4 rough;
layout(location = 2) out vec3 out36;
layout(location = 3) out vec4 out37;
void main() {
  sum = vec4(0.0);
  rough = vec4(0.0);
  float f12 = sign(min(float(table5[data6.items[3] & 3u].items[13] & 7), params3.scaleA));
  float f13 = fract(fwidth(f12));
  float f14 = max(float(sets4[min(abs(params3.bitsB.x + -3) & 3, 2)].bitsB.y & 15u) * params3.scaleA + sets4[int(texture(pointInts9, vec2(sets4[sets4[uint(int(sets4[0].scaleA * 8.0)) % 3u].bitsB.y * data6.items[data6.items[3] & 3u] % 3u].scaleA) * 0.25).z) & 1].scaleA, params3.scaleA + params3.scaleA);
  uint i15 = 0u;
  do {
    i15++;
    float f16 = sets4[data6.items[2] % 3u].scaleA * (float(table5[(table5[(uint(int(sets4[min(int(textureGrad(pointInts9, vec2(params3.scaleA) * 0.125, fract(vec2(float(data6.items[params3.bitsB.x & 3] & 63u)) * 0.0625) * 0.125, vec2(params3.scaleA) * 0.25).z) & 3, 2)].scaleA * 8.0)) * 5u) & 3u].items[11] + 3) & 3].items[9] & 7) * 0.25) - float(params3.bitsB.z & 7) * 0.25;
    int i17 = 0;
    do {
      i17++;
      float f18 = fma(fract(f13), trunc(-abs(-abs(float(i15) * 0.25) - f13) * 8.0) * 0.125, sign(abs(f16)));
      f16 = trunc(f18) * 0.25;
      if (sets4[(table5[(uint(int(params3.scaleA * 8.0)) | data6.items[1]) & 3u].items[11] & 11) % 3].scaleA > sets4[min(params3.bitsB.z & 3, 2)].scaleA) break;
    } while (i17 < 3);
    data7[i17 & 1].slots[slot] += int(f14 * 8.0) ^ i17;
    f14 += clamp(trunc((fract(g11 * clamp(trunc(g11 * 16.0) * 0.0625, -8.0, 8.0) - f16) * 16.0 * max(float(gl_FrontFacing), 0.75) - ((sets4[min(params3.bitsB.w & 3, 2)].bitsB.y & 3u) >= 2u ? g11 : f14)) * 64.0) * 0.015625, -4.0, 4.0);
  } while (i15 < 4u);
  int i19 = 0;
  for (;; i19++) {
    if ((textureGather(pointInts9, vec2(f14) * 0.5).z & 3u) >= 3u) {
      vec2 v20 = vec2(textureGrad(pointInts9, vec2(uvec2(ivec2(color1.zy * 8.0)) & 63u) * 0.25 * 0.125, fract(floor((vec2(float(i19) * 0.25) * color1.xz - uv0.zy) * 64.0) * 0.015625) * 0.25, fract(trunc(max(color1.zy, vec2(g11)) * 32.0) * 0.015625) * 0.125).yw & 63u);
      sum.yz += v20;
    }
    if (i19 >= 1) break;
  }
  data6.slots[slot].xw = mix(uvec2(data6.items[table5[3].items[8] & 3], sets4[min((params3.bitsB.y * table5[1].items[2]) & 3, 2)].bitsB.y), uvec2(data6.items[1]) * uvec2(data6.items[1]), lessThan(vec2(sets4[table5[3].items[3] & 1].scaleA), vec2(-0.25)));
  bool b21 = sets4[(sets4[0].bitsB.x % (data6.items[sets4[1].bitsB.y & 3u] | 2u)) & 1u].scaleA < -0.5 && ((params3.bitsB.w & 7) >= 1 ^^ (sets4[uint(int(params3.scaleA * 8.0)) % 3u].bitsB.x & 7u) < 1u);
  vec4 v25 = texture(pointTex8, (uv0.yz + vec2(float(b21))) * 0.125);
  int n26 = data7[nonuniformEXT(int(flat2.y) & 1)].slots[slot];
  uint u27 = data6.items[sets4[2].bitsB.x & 3u];
  f12 += clamp(dFdy(g11), -16.0, 16.0);
  float f28 = dFdyCoarse(uv0.z);
  if (!helperInvocationEXT()) {
    uint u29 = subgroupBroadcastFirst(slot);
    if (slot == u29) {
      data7[data6.items[2] & 1u].slots[slot] += mix(n26 - int(v25.w * 8.0), min(i19, n26), f12 >= 0.5);
      float f30 = float(data6.slots[u29].x & 15u);
      float f31 = textureGather(pointTex8, vec2(float(data7[nonuniformEXT(uint(n26) & 1u)].slots[u29] & 15) * 0.25), 0).y;
      data6.slots[slot].xwy = uvec3(i15);
      f14 += f30;
      sum.y += f31;
    }
  }
  vec4 v33 = vec4(textureGrad(pointInts9, vec2(sets4[nonuniformEXT(min((int(i15) + 255) & 3, 2))].scaleA) * 0.25, fract(color1.yz) * 0.125, vec2(flat2.xz & 15u) * 0.125 * 0.25) & 7u) * 0.125;
  data7[mix(sets4[2].bitsB.x, data6.items[int(u27) & 3], (params3.bitsC.y & 3) < 1) & 1u].slots[slot] += (b21 ? i19 : params3.bitsC.x) ^ 1;
  out36 = vec3(v25.yz, f28);
  out37 = v33;
}
