// wavediff case 1
// stage: frag
// inputs: mixed 2
// live: 0x000000000000000f
// spelling: 0
// compiler: aco
// radv-version: 25.0.7
// chip: bonaire
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// A shifted word whose masks have no bit in common is tested for all the bits above the shift.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) uniform Params3 { uint64_t listE[262]; } params3;
layout(location = 1) out vec4 sum;
void main() {
  sum.y = float(bool((uint(params3.listE[49]) >> 3u) & 11u & 4u));
}
