// wavediff case 1
// stage: frag
// inputs: mixed 3234112551
// live: 0x0000000000000002
// spelling: 2852056991
// compiler: aco
// radv-version: 25.0.7
// chip: gfx1030
// wave: 32
// verdict: invalid-code
// suspect: other
// rule: sgpr-alignment
// end
// Two SGPRs are copied to VGPRs by one 64-bit shift, although they start at an odd number. The
// manual wants such a pair aligned.
#version 450
layout(binding = 1) buffer Data5 { ivec3 slots[]; } data5;
layout(location = 0) out vec4 color;
void main() {
  if (0u == uint(gl_FragCoord)) data5.slots[0u] += ivec3(1);
  color = gl_FragCoord.xxxx;
}
