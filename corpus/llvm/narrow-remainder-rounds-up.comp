// wavediff case 1
// stage: comp
// inputs: mixed 3480441638
// workgroups: 1 1 1
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx90a
// verdict: output-mismatch
// suspect: other
// rule: last-bit-of-approximation
// end
// A remainder of 24 bits is taken in floats. The quotient can round up, and nothing corrects that.
// Whether it does depends on the last bit of v_rcp.
#version 450
layout(local_size_x = 16) in;
int g4 = 9;
uvec4 hash = uvec4(0u);
layout(binding = 3) buffer Results11 { uvec4 slots[]; } results11;
void main() {
  g4 = int(((gl_LocalInvocationIndex << 30u) >> 8u) % uint(gl_LocalInvocationID));
  hash = uvec4(g4);
  results11.slots[gl_LocalInvocationIndex] = hash;
}
