// wavediff case 1
// stage: comp
// inputs: mixed 2
// workgroups: 1 1 1
// spelling: 0
// compiler: aco
// radv-version: 25.0.7
// chip: gfx1100
// wave: 32
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// A shift is folded into an add whose carry is used, and s_lshl4_add_u32 then counts the bits that
// the shift loses.
#version 450
layout(local_size_x = 128) in;
layout(push_constant) uniform Push3 { vec2 scaleA; } push3;
layout(binding = 12) buffer Post38 { coherent uvec2 letters[]; } post38;
void main() {
  float f14 = -4.0;
  ivec3 n15 = ivec3(0);
  f14 = push3.scaleA.x;
  uint u20;
  uaddCarry(0u, uint(int(f14)) << 4u, u20);
  n15.y = int(u20);
  post38.letters[0u] = uvec2(n15);
}
