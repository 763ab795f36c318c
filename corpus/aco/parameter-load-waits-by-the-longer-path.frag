// wavediff case 1
// stage: frag
// inputs: mixed 2480682174
// live: 0x0002000000000000
// spelling: 0
// compiler: aco
// radv-version: 25.0.7
// chip: gfx1100
// wave: 32
// verdict: hazard
// suspect: hazard
// rule: valu-then-parameter-load
// end
// Two paths lead from a VGPR's last use to a parameter load into it, and wait_vdst counts the
// vector instructions of the longer.
#version 450
layout(location = 1) in float color1;
layout(binding = 0) uniform Params5 { vec3 listA[8]; } params5;
layout(push_constant) uniform Push7 { float scaleA; } push7;
layout(location = 0) out uvec4 hash;
void main() {
  vec4 v14 = vec4(0.0);
  for (int i15 = 0; i15 < int(color1); i15++) {
    v14 = vec4(interpolateAtCentroid(color1));
    hash.xy = uvec2(push7.scaleA < 0.5 ? bool(params5.listA[4]) : false);
  }
  if (bool(v14)) hash.x = 0u;
}
