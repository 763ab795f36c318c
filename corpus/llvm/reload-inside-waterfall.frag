// wavediff case 1
// stage: frag
// inputs: mixed 633697660
// live: 0x00000000000000c0
// spelling: 2686301545
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx900
// verdict: derivative-mismatch
// suspect: control-flow
// rule: reload-misses-lane
// end
// At -O0 the coordinates are reloaded inside the waterfall loop, for its lanes only. The sample
// reads the rest of the quad, whose registers hold descriptor words.
#version 450
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_KHR_shader_subgroup_basic : require
layout(binding = 3) uniform sampler2D pointTex5;
layout(binding = 4) uniform sampler2D pointSet6[4];
layout(location = 2) out uint out49;
void main() {
  out49 = uint(texture(pointSet6[nonuniformEXT(uint(textureLod(pointTex5, (vec3(gl_SubgroupInvocationID) * 0.25).zx, 0.0)))], vec2(0.0)));
}
