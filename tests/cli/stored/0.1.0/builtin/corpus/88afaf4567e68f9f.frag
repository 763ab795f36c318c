// wavediff case 1
// stage: frag
// inputs: mixed 4037480162 2092220859
// chip: tonga
// end
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
struct Record32 { float a; vec2 b; uint c; };
layout(location = 0) noperspective in vec2 uv0;
layout(location = 1) in vec3 color1;
layout(binding = 0) uniform Params3 {
  vec4 scaleA;
  ivec4 listB[8];
  vec4 listC[59];
  float listD[16];
  uvec4 listE[70];
  uvec4 listF[4];
} params3;
layout(push_constant) uniform Push4 { vec4 scaleA; uvec2 bitsB; vec4 scaleC; } push4;
layout(binding = 1) buffer Table5 { vec3 scaleA; uvec4 bitsB; vec3 items[16]; } table5;
layout(binding = 2) uniform sampler2D pointTex6;
layout(binding = 3) uniform samplerCube pointCube7;
layout(location = 0) out vec4 sum;
layout(location = 1) out uvec4 hash;
layout(location = 2) out uvec2 out42;
layout(location = 3) out vec4 rough;
void fn28(inout float p29, out uvec3 p30) {
  p30 = params3.listF[3].ywx + uint(int(uv0.x * 8.0));
  vec2 v31 = dFdxCoarse(-abs(params3.listC[40].zy) + -abs(color1.xy));
  Record32 r33 = Record32(table5.items[12].z, vec2(1.5, 1.875), params3.listF[0].y);
  sum.xyz += vec3(v31, r33.a);
}
void main() {
  sum = vec4(0.0);
  hash = uvec4(0u);
  rough = vec4(0.0);
  float f9 = abs(fract(color1.x));
  vec2 v10 = roundEven(params3.scaleA.xy);
  uint u11 = 0xffffffffu;
  uvec2 u12 = table5.bitsB.wx;
  vec3 v13 = -abs(float(u12.y & 7u) * 0.25) <= push4.scaleA.w ? -abs(mix(-table5.items[u12.y & 15u], vec3(params3.listD[9]), float(u12.x & 15u) * 0.125)) : -abs(max(push4.scaleA.xwy, abs(params3.listC[2].x)));
  float f14 = table5.items[(push4.bitsB.x & 3u) + 11u].z;
  uint u15 = table5.bitsB.w;
  float f16 = params3.scaleA.y;
  vec4 v17 = texture(pointCube7, ceil(max(-abs(color1), v13) * 8.0) * 0.125 + vec3(0.0625, 0.0078125, 0.0009765625)).ywzx;
  uvec2 u18 = params3.listE[((int(v10.y * 8.0) & 7) | 40) - 8].yz;
  vec4 v19 = dFdy(abs((vec2(u18 & 63u) * 0.125).xxyy) + -params3.listD[7]);
  float f20 = dFdyCoarse(-abs(color1.y));
  vec2 v21 = params3.scaleA.zx;
  u11 += min(u12.x, uint(int(f16 * 8.0))) - (3u ^ u12.x);
  if ((u18.y & 3u) >= 1u && v21.x < -0.5 && (int(color1.x * 8.0) & 7) < 2) {
    vec2 v22 = -abs(step(vec2(table5.bitsB.yw & 7u) * 0.25 + -v13.xy, abs(abs(push4.scaleC.wz) + params3.scaleA.yw)));
    sum.xy += v22;
    demote;
  }
  sum.x += dFdxFine(float(helperInvocationEXT()));
  float f23 = tanh(v21.x);
  float f24 = push4.scaleA.y;
  switch (u15 & 1u) {
  case 2u:
    {
      vec4 v25 = texture(pointTex6, interpolateAtCentroid(uv0) * 0.5).yxzw;
      v10 = vec2(f14 + f24, floor(-params3.listD[3]));
      sum += v25;
    }
    break;
  default:
    {
      v10 -= clamp(-v13.zy * params3.listC[26].z, -16.0, 16.0);
      int n26 = params3.listB[u15 & 7u].x;
      hash.w += uint(n26);
    }
    break;
  }
  bool b27 = (int(u18.x) & int(uv0.y * 8.0) & 1) != 0;
  v10 += clamp(-abs(v21) * 2.375, 0.0, 1.0);
  v10[params3.listB[7].y & 1] += -abs(textureLod(pointTex6, -v10, float(int(v17.y * 8.0) & 3)).w);
  v10 = v10.yx;
  float t34 = abs(push4.scaleC.x < 0.5 ? -v13.y : float(u15 & 15u) * 0.25);
  uvec3 t35;
  fn28(t34, t35);
  sum.x += dFdyFine(float(helperInvocationEXT()));
  float f36 = fwidthFine(trunc(abs(v17.z)));
  uint u37 = u15 & 15u;
  int n38 = params3.listB[5].w & 1;
  vec3 v39 = texture(pointTex6, mix(-abs(vec2(f9)), -vec2(float(u37) * 0.125), push4.scaleA.wy) * 0.5).zyw;
  v10 += mix(-abs(vec2(f16)), -abs(vec2(params3.listD[6])), greaterThanEqual(params3.listC[19].yw, vec2(-0.5)));
  float f40 = -abs(dot(-abs(max(-abs(v21.yx), -vec2(f24))), abs(v21.yx) + v13.yx));
  float f41 = table5.scaleA.y;
  gl_FragDepth = abs(-(-abs(f24) * f41) * 0.25);
  out42 = uvec2(u11, b27);
  hash = hash * 33u + uvec4(t35, n38);
  sum += vec4(v10, v17.xw);
  sum += v19;
  hash.yzw += uvec3(ivec3(vec3(f20, t34, f36) * 512.0));
  sum += vec4(v39, f40);
  rough.z += f23;
}
