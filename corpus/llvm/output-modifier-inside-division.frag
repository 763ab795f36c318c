// wavediff case 1
// stage: frag
// inputs: mixed 2785877439
// spelling: 3233879306
// compiler: llvm
// llc-version: 15.0.6
// chip: bonaire
// verdict: output-mismatch
// suspect: other
// rule: output-modifier-ignored
// end
// Conversions with div:2 are scheduled between the two s_setreg of a division, where the chip
// ignores the modifier.
#version 450
layout(location = 1) in float color1;
layout(binding = 0) uniform Params4 {
  vec4 listA[4];
  uvec3 bitsB;
  vec4 scaleC;
  vec4 scaleD;
  vec2 listE[260];
  vec4 scaleF;
} params4;
layout(binding = 1) readonly buffer Table5 { vec4 scaleA; uvec4 bitsB; uvec4 items[]; } table5;
layout(binding = 2) buffer Data6 { ivec2 slots[]; } data6;
uint slot = uint(gl_FragCoord.y) * 16u + uint(gl_FragCoord.x);
layout(location = 0) out uvec4 hash;
layout(location = 1) out vec4 rough;
layout(location = 3) out uint out25;
layout(location = 4) out vec4 out26;
layout(location = 5) out vec2 out27;
void main() {
  hash = uvec4(0u);
  rough = vec4(0.0);
  vec4 v8 = vec4(table5.items[0]);
  vec2 v9 = dFdx(vec2(v8));
  vec2 v10 = v9;
  v8 = params4.listA[0];
  data6.slots[slot].yx += ivec2(0);
  if (bool(color1)) {
    vec4 v19 = vec4(1.0);
    rough += v19;
  }
  vec4 v22 = vec4(table5.items[187] & 15u) * 0.5;
  float f23 = params4.listE[int(v8)].x;
  vec4 v24 = v8 / gl_FragCoord;
  v8 = vec4(int(params4.scaleF.z * 8.0)) + fma(table5.scaleA, v22, vec4(0.0));
  out25 = 0u;
  out26 = v8;
  out27 = vec2(v10.x, f23);
  rough += v24;
}
