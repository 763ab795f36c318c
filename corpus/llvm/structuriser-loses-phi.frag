// wavediff case 1
// stage: frag
// inputs: mixed 411971548
// spelling: 3213732013
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx900
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// The structuriser hoists a shuffle out of an else-arm, and one path to its phi gets poison.
#version 450
layout(binding = 0) uniform Params4 {
  vec4 listA[8];
  ivec4 listB[63];
  float listC[4];
  vec3 scaleD;
  vec3 scaleE;
} params4;
layout(binding = 1) buffer Table5 { vec4 scaleA; float items[]; } table5;
layout(binding = 2) buffer Data6 { uint items[4]; int slots[]; } data6;
float g7 = 2.0;
layout(location = 0) out vec4 sum;
layout(location = 1) out uvec4 hash;
void main() {
  sum = vec4(0.0);
  hash = uvec4(0u);
  sum.z += params4.scaleD.x * params4.listC[1] + table5.items[29];
  float f10 = fma(float(data6.items[3] & 63u) * 0.25, 1.375, float(data6.items[2] & 63u)) * 0.25;
  if (f10 < 0.25 ? f10 < 0.5 : (data6.items[1] & 1u) >= 1u) {
    f10 = fma(table5.items[((params4.listB[15].w & 7) | 224) - 15], table5.scaleA.y, table5.items[((uint(int(table5.items[6] * 8.0)) & 7u) | 240u) - 16u]);
  } else {
    hash.y = hash.y * 33u + 1u;
    sum += vec4(1.0);
  }
  uint u16 = data6.items[2] + uint(int(f10 * 8.0));
  switch (u16 % 5u) {
  default:
    if ((u16 & 1u) < 1u && (data6.items[0] & 3u) >= 2u) {
      if ((params4.listB[16].w & 1) == 0) {
        ivec4 n20 = params4.listB[uint(int(g7 * 8.0)) % 63u];
        hash = hash * 33u + uvec4(n20);
      }
    }
  case 3u: break;
  }
}
