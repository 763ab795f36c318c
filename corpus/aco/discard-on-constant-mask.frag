// wavediff case 1
// stage: frag
// inputs: mixed 1
// live: 0x000000000000000d
// spelling: 3408133466
// compiler: aco
// radv-version: 25.0.7
// chip: gfx1201
// wave: 32
// verdict: exec-mask-mismatch
// suspect: other
// rule: live-pixel-killed
// end
// The optimiser gives a discard a constant lane mask, and the pass for exec masks takes any
// constant for true.
#version 450
#extension GL_KHR_shader_subgroup_basic : require
void main() {
  if (bool(gl_SubgroupInvocationID)) discard;
}
