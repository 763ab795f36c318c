// wavediff case 1
// stage: frag
// inputs: mixed 1829458880
// register-limit: 28
// spelling: 1624161823
// compiler: llvm
// llc-version: 15.0.6
// chip: bonaire
// verdict: output-mismatch
// suspect: control-flow
// rule: copy-before-exec-restore
// end
// A spill goes to the top of a join, before exec is restored.
#version 450
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(location = 0) in vec3 uv0;
layout(location = 1) centroid in vec2 color1;
layout(location = 2) in vec4 color2;
layout(location = 3) flat in uvec3 flat3;
layout(binding = 0) uniform Params5 {
  vec4 scaleA;
  uvec4 bitsB;
  float scaleC;
  vec4 scaleD;
  uvec4 listE[64];
  float listF[63];
} params5;
layout(push_constant) uniform Push6 { float scaleA; uvec2 bitsB; uvec4 bitsC; ivec4 bitsD; } push6;
layout(binding = 1) uniform sampler2D pointTex7;
layout(binding = 2) uniform texture2D image8;
layout(binding = 3) uniform sampler pointSampler9;
layout(location = 0) out vec4 sum;
layout(location = 1) out uvec4 hash;
void main() {
  sum = vec4(0.0);
  hash = uvec4(0u);
  vec2 v10 = uv0.xz + color2.xw;
  uint u12 = uint(int(dFdxFine(-abs(v10.y)) * 8.0)) | uint(texture(pointTex7, abs(uv0.yx)).w * 8.0);
  float f13 = dFdx(uv0.x);
  if (dFdy(f13) < 0.5) {
    float f14 = float(int(color2.w * 8.0)) * 0.25;
    if (v10.x < -0.25) {
      sum.z += texelFetch(sampler2D(image8, pointSampler9), push6.bitsD.xw & 7, 1).z + texelFetch(pointTex7, ivec2(int(params5.listF[(int(push6.scaleA * 8.0) & 7) + 40] * 8.0)) & 3, push6.bitsD.z & 1).w;
      vec3 v15 = vec3(float(textureQueryLevels(sampler2D(image8, pointSampler9))));
      vec4 v16 = textureLod(sampler2D(image8, pointSampler9), color2.wz * 0.125, 3.0).wxzy;
      f14 = clamp(-(v15.z * (float(push6.bitsB.y & 7u) * 0.125) * 2.0 * (v15.z * params5.scaleC * 0.5)), -32.0, 32.0);
      vec2 v18 = textureGather(pointTex7, v10 * color1.x, 1).yx;
      u12 = (u12 ^ flat3.z) * (gl_FrontFacing ? uint(v18.y * 8.0) : uint(int(color1.y * 8.0)));
      if (gl_SubgroupInvocationID < uint(int(push6.scaleA * 8.0))) {
        bool b20 = params5.listF[((int(u12) & 7) | 48) - 10] < 0.0 && f14 >= -0.25;
        ivec4 n21 = ivec4(push6.bitsD.ywx, int(params5.bitsB.w));
        if (v16.y != float(gl_FrontFacing)) {
          int n22 = subgroupExclusiveMul(mix((n21.y * int(1.0 * 8.0)) | 1, 1, gl_HelperInvocation));
          n21 = ivec3(uv0 * 8.0).yzxx;
          float f24 = fma(color1.y, color1.y, 1.0);
          bool b25 = subgroupShuffle((u12 & 3u) == 0u, subgroupBallotFindMSB(subgroupBallot(!gl_HelperInvocation)));
          uint u26 = uint(v18.y * 8.0);
          if (uint(n21.y) >= 3u) u26 = (uint(b20) % (u12 | 1u)) ^ (gl_SubgroupInvocationID + u26);
          hash += uvec4(n22, 1u, b25, u26);
          sum.y += f24;
        }
        float f27 = float(subgroupBallotExclusiveBitCount(subgroupBallot(!gl_HelperInvocation && (n21.x & 7) >= 6)) & 63u) * 0.25;
        hash.zw += uvec2(n21.zw);
        sum.y += f27;
      } else {
        vec3 v28 = textureLod(pointTex7, uv0.xz * 0.25, 0.0).yxz;
        hash.yzw = hash.yzw * 33u + uvec3(v28 * 16.0);
      }
      f14 -= params5.listF[50];
      hash.xy += subgroupBallot(!gl_HelperInvocation && textureLod(pointTex7, color2.wy, float(int(flat3.y) & 3)).y >= 0.25).xy;
      bool b30 = bool(push6.bitsC) ^^ bool(params5.listE[(push6.bitsD.z & 7) + 46]);
      hash.y += uint(b30);
    }
    bvec2 b38 = subgroupShuffle(bvec2(f14), 0u);
    hash.xy += uvec2(b38);
  }
}
