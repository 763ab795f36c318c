// wavediff case 1
// stage: comp
// inputs: mixed 2732079104
// workgroups: 1 1 1
// spelling: 0
// compiler: aco
// radv-version: 25.0.7
// chip: gfx906
// verdict: output-mismatch
// suspect: uniform-load
// rule: one-lane-taken-for-all
// end
// The SPIR-V reader drops NonUniform from the pointer of a buffer atomic. No waterfall loop is
// made, and all lanes use the first lane's buffer.
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 192) in;
layout(binding = 2) buffer Data2 { uint slots[]; } data2[2];
void main() {
  atomicExchange(data2[nonuniformEXT(int(gl_LocalInvocationIndex) & 1)].slots[gl_LocalInvocationIndex], 1u);
}
