// wavediff case 1
// stage: frag
// inputs: mixed 37219746
// live: 0x000000000000000e
// spelling: 0
// compiler: llvm
// llc-version: 19.1.7
// chip: gfx1100
// wave: 32
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// A 64-bit udiv is done in 32 bits, because its numerator has many sign bits.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(location = 9) in vec4 flat9;
layout(location = 1) out vec3 out32;
void main() {
  out32 = vec3(uint64_t(int(flat9)) / uint64_t(100u));
}
