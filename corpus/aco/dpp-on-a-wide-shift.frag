// wavediff case 1
// stage: frag
// inputs: mixed 1723231540
// live: 0x0000000000000001
// spelling: 0
// compiler: aco
// radv-version: 25.0.7
// chip: gfx1100
// wave: 32
// verdict: invalid-code
// suspect: other
// rule: encoding
// end
// A DPP move is folded into a shift of 64 bits, which has no DPP form.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(location = 1) in vec4 color1;
layout(location = 7) flat in ivec2 flat7;
layout(binding = 2) buffer Data11 { i16vec3 slots[]; } data11;
void main() {
  data11.slots[uint(gl_FragCoord)] = i16vec3((u64vec2(int(color1)) << uint(flat7)).xyx);
}
