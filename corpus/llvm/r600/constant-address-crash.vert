// wavediff case 1
// stage: vert
// inputs: mixed 354921458
// live: 0x000000000000000f
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: cayman
// verdict: compiler-crash
// suspect: other
// rule: llc-stopped-aborted-llvm-error-cannot-select-amdgpuisdconstaddress
// end
// The index into a uniform array folds to a constant only after the load has been lowered as an
// indirect one, and nothing selects that.
#version 450
layout(binding = 0) uniform Params4 { ivec4 listD[16]; vec4 listF[4]; } params4;
layout(location = 0) out vec4 sum;
void main() {
  sum.w = params4.listF[int((((1u ^ 14u) | uint(params4.listD[10])) ^ uint(params4.listD[10].z)) & uint(params4.listD[10].z)) & 3].w;
}
