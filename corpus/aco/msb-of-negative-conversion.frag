// wavediff case 1
// stage: frag
// inputs: mixed 1243345135
// live: 0x000000000000000d
// spelling: 0
// compiler: aco
// radv-version: 25.0.7
// chip: gfx906
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// An algebraic rule takes findMSB of a converted float for that of its absolute value. That is
// wrong for -1, -2, -4 and so on.
#version 450
layout(location = 0) in vec2 uv0;
layout(location = 2) out uvec3 out30;
void main() {
  out30 = uvec3(findMSB(ivec2(uv0)), true);
}
