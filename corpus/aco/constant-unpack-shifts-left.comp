// wavediff case 1
// stage: comp
// inputs: mixed 3
// workgroups: 1 1 1
// spelling: 0
// compiler: aco
// radv-version: 25.0.7
// chip: tahiti
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// The constant folder shifts left for the second half of unpackSnorm2x16 and unpackUnorm2x16, so
// that half is always 0.
#version 450
layout(local_size_x = 96) in;
vec4 rough = vec4(0.0);
layout(binding = 9) buffer Results43 { vec4 slots[]; } results43;
void main() {
  rough.w = unpackSnorm2x16(1u * 0x9e3779b1u).y;
  results43.slots[gl_LocalInvocationIndex] = rough;
}
