// wavediff case 1
// stage: frag
// inputs: mixed 2
// live: 0x0000000020000000
// register-limit: 24
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: tahiti
// verdict: derivative-mismatch
// suspect: control-flow
// rule: reload-misses-lane
// end
// Under a register limit, the coordinates are reloaded inside the waterfall loop, for its lanes
// only.
#version 450
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(location = 1) in float color1;
layout(binding = 3) uniform sampler2D pointSet9[4];
layout(location = 2) out vec4 sum;
void main() {
  vec4 v18 = textureOffset(pointSet9[nonuniformEXT(int(texture(pointSet9[nonuniformEXT(int(color1))], ivec2(0))))], vec2(0.0), ivec2(1));
  gl_FragDepth = subgroupInclusiveAdd(v18.z);
  sum.yzw = v18.xyw;
}
