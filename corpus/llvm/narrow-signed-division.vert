// wavediff case 1
// stage: vert
// inputs: plain 1
// attribute 1: 0x80000000 -1 0 0
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: tonga
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// Both operands fit 24 signed bits, so the quotient is cut to 24 as well. But -2^23 / -1 needs 25.
#version 450
layout(location = 1) in ivec2 fixed_point;
layout(location = 2) flat out int ratio;
void main() {
  ivec2 whole = fixed_point >> 8;
  ratio = whole.x / whole.y;
}
