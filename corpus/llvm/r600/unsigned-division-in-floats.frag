// wavediff case 1
// stage: frag
// inputs: mixed 3109790388
// live: 0x000000000000000a
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: rv770
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// llc takes 0xfffffffe for a 24-bit number because it has many sign bits, though the division is
// unsigned. It divides in floats, and masks the quotient to three bits.
#version 450
layout(location = 2) in float flat2;
void main() {
  gl_FragDepth = float(uint(int(-2.0)) / ((uint(int(flat2)) & 7u) | 1u));
}
