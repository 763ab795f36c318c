// wavediff case 1
// stage: comp
// inputs: mixed 1533694622
// workgroups: 1 1 1
// spelling: 2414821660
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx900
// verdict: compiler-crash
// suspect: other
// rule: llc-stopped-exit-code-error-illegal-instruction-detected
// end
// An XNOR of 64 bits moves to the vector ALU, but s_not_b64 is left reading its VGPRs.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 128) in;
layout(binding = 0) uniform Params2 { uint64_t listE[67]; } params2;
layout(binding = 1) buffer Data3 { uint64_t slots0[]; };
void main() {
  slots0[gl_GlobalInvocationID.x] = ~((uint64_t(uint(params2.listE[46]) * 0x807e3f4du) << 23) ^ uint64_t(uint(params2.listE[45] >> 8)));
}
