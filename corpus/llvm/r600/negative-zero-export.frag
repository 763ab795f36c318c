// wavediff case 1
// stage: frag
// inputs: mixed 307169263
// live: 0x000000000000000f
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: rv770
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// The bits 0x80000000 are the float -0.0, which llc exports through the select for +0.0.
#version 450
layout(location = 5) out int out20;
void main() {
  out20 = -2147483648;
}
