// wavediff case 1
// stage: vert
// inputs: mixed 476518956
// live: 0x000000000000000f
// parts: yes
// register-limit: 24
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx900
// verdict: compiler-crash
// suspect: other
// rule: in-si-preallocate-wwm-registers
// end
// With too few VGPRs for its whole-wave values, llc crashes instead of giving an error.
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(binding = 2) uniform sampler2D pointTex5;
layout(location = 2) out uvec2 out23;
layout(location = 4) out ivec3 out25;
void main() {
  gl_Position = subgroupExclusiveAdd(textureGather(pointTex5, vec2(0.0)));
  out23 = uvec2(1u);
  out25 = ivec3(0);
}
