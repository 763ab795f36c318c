// wavediff case 1
// stage: frag
// inputs: plain 0
// live: 0x0000000000000005
// spelling: 0
// compiler: llvm
// llc-version: 19.1.7
// chip: tonga
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// 0xffffffff has many sign bits, so the division takes the 24-bit path, and the quotient is masked to
// three bits.
// https://github.com/llvm/llvm-project/issues/119325
#version 450
layout(location = 0) out vec4 o0;
void main() {
  o0.y = float(packUnorm4x8(vec4(1.0)) / uint(int(gl_FragCoord) & 7));
}
