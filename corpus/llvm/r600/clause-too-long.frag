// wavediff case 1
// stage: frag
// inputs: mixed 1702754753
// live: 0x000000000000000e
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: cayman
// verdict: invalid-code
// suspect: other
// rule: literal-past-clause
// end
// An ALU clause gets 129 slots. Its count has seven bits, so the chip sees a clause of one slot.
#version 450
layout(location = 0) in vec2 uv0;
layout(location = 1) in vec4 color1;
layout(location = 2) flat in ivec2 flat2;
layout(binding = 0) uniform Params3 { vec4 scaleA; uvec4 listB[4]; mat2 matrixC; } params3;
layout(location = 0) out uvec4 hash;
layout(location = 1) out vec4 sum;
layout(location = 2) out uvec3 out31;
layout(location = 5) out int out34;
layout(location = 6) out uvec4 out35;
void main() {
  hash = uvec4(0u);
  sum = vec4(0.0);
  float f11 = params3.scaleA.y;
  if (bool(flat2)) hash.yzw = uvec3(1u);
  out31 = uvec4(8u, 12u, 64u, 0x7b44a25du).xyz;
  hash = hash * 33u + params3.listB[1];
  hash.yzw = uvec3(hash);
  hash = hash * 33u + uvec4(1u);
  hash.yzw += uvec3((ivec3(params3.listB[0u]) & 2147483647) % 10);
  sum += vec4(0.0, params3.matrixC[0].y, clamp((1.0 + color1.y) * 0.5, 0.0, 1.0), 0.0 + color1.y);
  hash = hash * 33u + uvec4(ivec4(params3.scaleA));
  out34 = int(uv0.y * 8.0);
  out35 = uvec4(f11);
}
