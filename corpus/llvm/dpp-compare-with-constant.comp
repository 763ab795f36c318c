// wavediff case 1
// stage: comp
// inputs: mixed 2265822077
// workgroups: 1 1 1
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx1100
// wave: 32
// verdict: invalid-code
// suspect: other
// rule: dpp-with-scalar-source
// end
// A DPP move is folded into a compare whose second source is a constant. gfx1100 needs a VGPR there,
// and LLVM's own assembler refuses the instruction.
#version 450
#extension GL_KHR_shader_subgroup_quad : require
layout(local_size_x = 16, local_size_y = 2) in;
vec4 sum = vec4(0.0);
layout(binding = 4) buffer Results22 { vec4 slots[]; } results22;
void main() {
  for (int i35 = 0; i35 < int(subgroupQuadSwapHorizontal(false)); i35++) sum.xy = vec2(0.0);
  results22.slots[0u] = sum;
}
