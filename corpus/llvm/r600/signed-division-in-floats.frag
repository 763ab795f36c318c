// wavediff case 1
// stage: frag
// inputs: mixed 3617883935
// live: 0x0000000000000007
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: cayman
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// Both operands fit in three signed bits, so llc divides in floats and keeps three bits of the
// quotient. But -4 / -1 needs four.
#version 450
layout(location = 1) flat in ivec4 flat1;
layout(location = 4) out vec4 rough;
void main() {
  rough.xyz = vec3(ivec4(-4) / ((flat1 & 3) - 4));
}
