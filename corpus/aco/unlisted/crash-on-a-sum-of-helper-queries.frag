// wavediff case 1
// stage: frag
// inputs: mixed 515374535
// live: 0x000000000000000f
// spelling: 0
// compiler: aco
// radv-version: 25.0.7
// chip: gfx1100
// wave: 64
// verdict: compiler-crash
// suspect: other
// rule: the-compiler-died-aborted
// end
// The driver aborts on a set of SGPRs that has no bit 255.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 1) out uvec4 hash;
void main() {
  hash.xy = uvec2(!helperInvocationEXT());
  hash.y = uint(hash) + uint(helperInvocationEXT());
}
