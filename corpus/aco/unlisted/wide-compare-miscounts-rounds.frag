// wavediff case 1
// stage: frag
// inputs: mixed 3661345241
// live: 0x000000000000000f
// spelling: 0
// compiler: aco
// radv-version: 22.3.6
// chip: gfx1030
// wave: 32
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// A loop whose test widens its counter to 64 bits is unrolled with no round.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(location = 0) out vec4 color;
void main() {
  vec3 v7 = vec3(0.0);
  for (int i15 = 0; i15 < 2 && (int64_t(i15) >= int64_t(1) ^^ true); i15++) v7 = vec3(1.0);
  color = v7.xyzz;
}
