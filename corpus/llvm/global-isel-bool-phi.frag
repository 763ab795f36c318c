// wavediff case 1
// stage: frag
// inputs: plain 1
// spelling: 0
// llc-arg: -global-isel
// compiler: llvm
// llc-version: 22.1.8
// chip: tonga
// verdict: compiler-crash
// suspect: other
// rule: llc-stopped-exit-code-llvm-error-cannot-select
// end
// GlobalISel cannot select the phi of a bool.
// https://github.com/llvm/llvm-project/issues/200792
#version 450
layout(location = 1) flat in ivec3 flat1;
layout(binding = 0) uniform Params3 { float scaleA; uvec4 listB[69]; vec4 listC[8]; } params3;
layout(binding = 2) buffer Data5 { int items[4]; uvec4 slots[]; } data5;
layout(binding = 3) buffer Data6 { uint items[4]; uint slots[]; } data6;
layout(location = 0) out uvec4 hash;
uint slot = uint(gl_FragCoord.y) * 16u + uint(gl_FragCoord.x);
layout(location = 1) out vec4 rough;
void main() {
  bool b9 = bool(data5.items[2]);
  if (bool(flat1)) {
    hash.z = params3.listB[13].z;
    b9 = true;
  } else {
    vec3 v12 = vec3(data6.items[1]);
    rough.xyz += v12;
  }
  data5.slots[slot] += uvec4(0u);
  if (!b9) hash.x += 1u;
}
