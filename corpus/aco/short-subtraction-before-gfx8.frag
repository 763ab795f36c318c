// wavediff case 1
// stage: frag
// inputs: mixed 20650565
// live: 0x000000000000000f
// spelling: 0
// compiler: aco
// radv-version: 25.0.7
// chip: tahiti
// verdict: compiler-crash
// suspect: other
// rule: unsupported-opcode
// end
// A subtraction of 16 bits becomes v_subrev_u16, which the chip lacks, and the assembler aborts.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(location = 0) in vec3 uv0;
layout(binding = 0) uniform Params2 { vec2 listA[8]; } params2;
layout(binding = 2) buffer Data5 { int items[4]; } data5;
float g7 = -0.375;
layout(location = 0) out uvec4 hash;
void main() {
  hash = uvec4(1u);
  for (int i9 = 0; i9 < (int(params2.listA[5]) & 7); i9++) {
    hash.yz = uvec2(ivec2(g7));
    g7 = float(int16_t(uv0) - int16_t(data5.items[2]));
  }
}
