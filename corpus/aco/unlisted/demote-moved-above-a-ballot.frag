// wavediff case 1
// stage: frag
// inputs: mixed 5
// live: 0x00000f0000000000
// spelling: 0
// compiler: aco
// radv-version: 22.3.6
// chip: gfx900
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// A demote is moved to the top, above a ballot. Helper queries are passed in the same way.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_KHR_shader_subgroup_ballot : require
layout(location = 1) in vec2 color1;
layout(location = 1) out uvec4 hash;
void main() {
  hash.xy = subgroupBallot(true).xy;
  if (bool(color1)) demote;
}
