// wavediff case 1
// stage: frag
// inputs: mixed 3224312029
// live: 0x0000000000000001
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx1030
// wave: 32
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// The high half of the OR has the operand -1, and is folded to a move of the other one.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) uniform Params4 { uvec4 bitsC; } params4;
layout(binding = 2) coherent buffer Data8 { uint items[4]; } data8;
layout(location = 2) out uvec3 out33;
void main() {
  out33 = uvec3(unpack32(int64_t(params4.bitsC) | ~int64_t(data8.items[1])).xyx);
}
