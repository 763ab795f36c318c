// wavediff case 1
// stage: frag
// inputs: mixed 1536343848
// live: 0x000000000000000f
// spelling: 0
// compiler: llvm
// llc-version: 15.0.6
// chip: tonga
// verdict: compiler-crash
// suspect: other
// rule: in-si-whole-quad-mode
// end
// The whole quad mode pass crashes on stores around a derivative, with a uniform branch after them.
#version 450
layout(binding = 1) buffer Table3 { ivec4 bitsB; uvec4 items[]; } table3;
layout(binding = 2) buffer Data4 { vec4 slots[]; } data4;
layout(location = 1) out vec4 sum;
void main() {
  data4.slots[1u] = data4.slots[uint(gl_FragCoord)];
  data4.slots[0u] = dFdx(vec4(ivec4(gl_FragCoord)));
  if (int(table3.items[127]) < 1 ? bool(table3.bitsB) : int(table3.items[127]) >= 1) sum.x = 1.0;
}
