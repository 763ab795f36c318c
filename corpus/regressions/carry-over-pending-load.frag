// wavediff case 1
// stage: frag
// inputs: mixed 535378640
// end
// n13 is loaded into vcc, and an addition's unused carry then goes there too, so it must wait.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_KHR_shader_subgroup_ballot : require
layout(push_constant) uniform Push5 { uint bitsB; } push5;
layout(binding = 2) buffer Data7 { int items[8]; } data7;
layout(location = 0) out vec4 sum;
void main() {
  sum = vec4(0.0);
  if (!helperInvocationEXT()) {
    int n13 = push5.bitsB >= 12u ? 0 : data7.items[0u];
    if (bool(push5.bitsB)) n13 = int(subgroupBallot(subgroupBallotExclusiveBitCount(uvec4(1u)) < 1u));
    if (bool(n13)) sum.yz = vec2(1.0);
  }
}
