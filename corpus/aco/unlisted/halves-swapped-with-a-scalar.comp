// wavediff case 1
// stage: comp
// inputs: mixed 2071298671
// workgroups: 1 1 1
// spelling: 0
// compiler: aco
// radv-version: 25.0.7
// chip: gfx1201
// wave: 64
// verdict: invalid-code
// suspect: other
// rule: operand-kind
// end
// A parallel copy of 16-bit halves swaps a VGPR with an SGPR.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 40) in;
uvec4 hash = uvec4(0u);
layout(binding = 6) buffer Results34 { uvec4 slots[]; } results34;
void main() {
  hash.w = uint(bool(pack64(i16vec4(ivec2(gl_GlobalInvocationID).yyxx))));
  results34.slots[0u] = hash;
}
