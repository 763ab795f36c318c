// wavediff case 1
// stage: frag
// inputs: mixed 2002974320
// live: 0x000000000000000f
// spelling: 578752072
// llc-arg: -global-isel
// compiler: llvm
// llc-version: 19.1.7
// chip: tonga
// verdict: compiler-crash
// suspect: other
// rule: llc-stopped-aborted-llvm-error-unable-to-map
// end
// GlobalISel has no register bank for the count of leading zeros that a combine makes.
// https://github.com/llvm/llvm-project/issues/126457
#version 450
layout(binding = 1) buffer Data4 { ivec2 slots[]; } data4;
void main() {
  vec4 a13[2] = vec4[2](vec4(0.0), vec4(0.0));
  uint u14 = 32u;
  a13[0] = vec4(uint(int[3](int(u14), 0, 0)[u14 & 3u]) % 5u);
  data4.slots[0u].x = int(a13[0]);
}
