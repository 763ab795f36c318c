// wavediff case 1
// stage: frag
// inputs: mixed 1675719986
// spelling: 3659740936
// compiler: llvm
// llc-version: 22.1.8
// chip: tahiti
// verdict: hazard
// suspect: hazard
// rule: wait-states-across-blocks
// end
// On the shorter arm of the branch, the s_buffer_load comes 2 wait states after its
// v_readfirstlane.
#version 450
layout(binding = 0) uniform Params4 {
  vec4 scaleA;
  uvec4 listB[16];
  mat4 matrixC;
  vec4 scaleD;
  layout(row_major) mat3 matrixE;
} params4;
layout(binding = 1) restrict readonly buffer Table5 { vec3 items[16]; } table5;
layout(binding = 2) coherent buffer Data6 { int items[4]; int adds[4]; ivec2 slots[]; } data6;
uint slot = uint(gl_FragCoord.y) * 16u + uint(gl_FragCoord.x);
layout(location = 0) out uvec4 hash;
layout(location = 1) out vec4 sum;
void main() {
  sum = vec4(0.0);
  vec4 v10 = table5.items[0].yzxx;
  int n14 = atomicCompSwap(data6.slots[slot].y, 0, int(v10));
  vec3 v16 = table5.items[int(params4.scaleD.w)];
  if (bool(v16.z * 8.0)) {
    if (bool(v16)) hash.xyz = uvec3(1u);
  }
  vec4 a28[3] = vec4[3](vec4(0.0), v16.yzxx, vec4(0.0));
  sum += a28[1];
}
