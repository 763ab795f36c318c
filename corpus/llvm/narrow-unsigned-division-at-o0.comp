// wavediff case 1
// stage: comp
// inputs: plain 0
// workgroups: 1 1 1
// spelling: 9
// compiler: llvm
// llc-version: 22.1.8
// chip: tonga
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// At -O0 the DAG still takes the 24-bit path for a numerator with many sign bits, and masks the
// quotient to a few bits.
#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer B { uint quotients[4]; };
void main() {
  uint lane = gl_LocalInvocationIndex;
  quotients[lane] = ~1u / ((quotients[lane] & 7u) + 3u);
}
