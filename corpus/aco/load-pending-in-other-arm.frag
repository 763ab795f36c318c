// wavediff case 1
// stage: frag
// inputs: mixed 1
// live: 0x000000000000000d
// spelling: 0
// compiler: aco
// radv-version: 22.3.6
// chip: gfx1100
// wave: 32
// verdict: missing-wait
// suspect: waitcnt
// rule: load-pending-in-other-lanes
// end
// One arm writes a VGPR while the other's load into it is pending.
#version 450
#extension GL_KHR_shader_subgroup_basic : require
layout(binding = 1) uniform sampler2D pointTex5;
layout(location = 1) out vec4 sum;
void main() {
  sum = vec4(0.0);
  if (bool(gl_SubgroupInvocationID)) sum.y = textureLod(pointTex5, vec2(0.0), 0.0).w;
}
