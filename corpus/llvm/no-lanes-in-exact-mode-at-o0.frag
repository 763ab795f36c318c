// wavediff case 1
// stage: frag
// inputs: mixed 3126063841
// live: 0x000000000000000b
// spelling: 2574862297
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx900
// verdict: bad-access
// suspect: control-flow
// rule: no-lanes-on
// end
// Only helpers take the branch, so v_readfirstlane runs with no lane on. At -O0 an XOR of the live
// mask with -1 picks them.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 1) in vec3 color1;
layout(binding = 0) uniform Params4 { ivec4 listC[16]; } params4;
layout(binding = 1) uniform Sets5 { vec4 scaleA; } sets5[3];
layout(binding = 3) buffer Data7 { uint adds[4]; uvec3 slots[]; } data7;
layout(location = 1) out vec4 sum;
void main() {
  if (!helperInvocationEXT()) {} else {
    data7.slots[0u] = uvec3(0u);
    vec2 v27 = sets5[params4.listC[6].x & 1].scaleA.wx;
    atomicAdd(data7.adds[0], 0u);
    sum.y = v27.x;
  }
  atomicAdd(data7.adds[0u], uint(dFdx(color1.z)));
}
