// wavediff case 1
// stage: vert
// inputs: mixed 1907461670
// live: 0x000000000000000f
// spelling: 0
// compiler: aco
// radv-version: 25.0.7
// chip: gfx906
// verdict: compiler-crash
// suspect: other
// rule: missing-export-in-vertex-or-ngg-shader
// end
// A reduction writes exec after the position export, and the assembler then finds no export to mark
// as the last.
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(location = 1) out uvec4 out22;
void main() {
  out22 = uvec4(subgroupMul(1));
}
