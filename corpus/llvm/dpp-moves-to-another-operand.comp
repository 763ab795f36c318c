// wavediff case 1
// stage: comp
// inputs: mixed 1031615908
// workgroups: 1 1 1
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx1201
// wave: 64
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// A DPP move is folded into v_add3 after its operands are swapped, so another operand is read from
// the other lane.
#version 450
#extension GL_KHR_shader_subgroup_quad : require
layout(local_size_x = 32, local_size_z = 4) in;
uvec4 hash = uvec4(0u);
layout(binding = 6) buffer Results16 { uvec4 slots[]; } results16;
void main() {
  hash.z = gl_LocalInvocationIndex;
  hash += uvec4(1u);
  hash.yz += uvec2(subgroupQuadSwapDiagonal(ivec2(gl_GlobalInvocationID)));
  results16.slots[gl_LocalInvocationIndex] = hash;
}
