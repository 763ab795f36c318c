// wavediff case 1
// stage: frag
// inputs: mixed 2231384044
// live: 0x0000000000000f00
// spelling: 165659943
// compiler: llvm
// llc-version: 22.1.8
// chip: bonaire
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// Operand folding makes a move of the other operand out of the OR with -1.
// https://github.com/llvm/llvm-project/issues/189655
#version 450
layout(location = 0) in vec2 uv0;
layout(location = 1) out vec4 sum;
void main() {
  int n8 = -1;
  n8 |= 0;
  uint u10 = 0u;
  if (bool(n8)) u10 = uint(int(uv0)) | uint(n8);
  if (bool(u10)) sum.x = 1.0;
}
