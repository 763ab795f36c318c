// wavediff case 1
// stage: frag
// inputs: mixed 1106368475
// live: 0x000000000000000f
// spelling: 0
// compiler: aco
// radv-version: 22.3.6
// chip: gfx1100
// wave: 64
// verdict: hazard
// suspect: hazard
// rule: mask-read-then-valu-write
// end
// In wave64, a lane mask that a compare rewrites gets no guard.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(location = 0) in vec4 uv0;
layout(location = 1) noperspective centroid in vec3 color1;
layout(location = 2) flat in uvec2 flat2;
layout(binding = 2) buffer Data5 { uint slots[]; } data5;
layout(location = 4) out float out30;
void main() {
  if (uint(min(int64_t(flat2), int64_t(1))) >= uint(int(uv0))) data5.slots[0u] = 0u;
  out30 = color1.x;
}
