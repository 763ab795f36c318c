// wavediff case 1
// stage: frag
// inputs: mixed 3
// live: 0x0000f0b000000000
// spelling: 0
// compiler: aco
// radv-version: 25.0.7
// chip: gfx1100
// wave: 32
// verdict: output-mismatch
// suspect: control-flow
// rule: mask-keeps-inactive-lanes
// end
// After a branch in a loop, exec is restored from a mask that was saved before the last round's
// demote. Lanes of dead quads come back, and count as live.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_KHR_shader_subgroup_ballot : require
layout(location = 1) in float color1;
layout(binding = 0) uniform Params4 { int listB[8]; } params4;
layout(binding = 1) buffer Table5 { vec4 scaleA; } table5;
layout(location = 0) out uvec4 hash;
void main() {
  hash = uvec4(0u);
  if (color1 >= 0.25) {
    hash.w = 1u;
    demote;
  }
  for (int i17 = min(params4.listB[4] & 3, 2) + 1; i17 > 0; i17--) {
    if (!helperInvocationEXT()) hash.y = uint(table5.scaleA);
    hash.zw = subgroupBallot(!helperInvocationEXT()).xy;
    if (bool(int(color1))) demote;
  }
}
