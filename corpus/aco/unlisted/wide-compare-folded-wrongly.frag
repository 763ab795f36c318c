// wavediff case 1
// stage: frag
// inputs: mixed 1
// live: 0x000000000000000d
// spelling: 0
// compiler: aco
// radv-version: 22.3.6
// chip: gfx900
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// A compare of a constant with an integer that was widened to 64 bits is folded to a constant.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_KHR_shader_subgroup_basic : require
layout(location = 0) out int isAbove;
void main() {
  isAbove = int(int64_t(0) < int64_t(int(gl_SubgroupInvocationID)));
}
