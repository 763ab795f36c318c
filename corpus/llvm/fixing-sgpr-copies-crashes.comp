// wavediff case 1
// stage: comp
// inputs: mixed 1361257650
// workgroups: 1 1 1
// spelling: 2122656074
// compiler: llvm
// llc-version: 19.1.7
// chip: gfx1100
// wave: 32
// verdict: compiler-crash
// suspect: other
// rule: in-si-fix-sgpr-copies
// end
// llc crashes in SI Fix SGPR copies on a ballot of a bool that is chosen by others.
#version 450
#extension GL_KHR_shader_subgroup_ballot : require
layout(local_size_x = 128) in;
layout(binding = 0) uniform Params1 { ivec4 bitsB; } params1;
vec4 sum = vec4(0.0);
layout(binding = 7) buffer Results29 { vec4 slots[]; } results29;
void main() {
  bool b11 = int(gl_LocalInvocationIndex) < 2;
  b11 = bool(params1.bitsB) || b11;
  bool b19 = bool(gl_LocalInvocationID) ? b11 : bool(gl_LocalInvocationID);
  float f20 = 0.0;
  if (bool(subgroupBallot(b19).xy.y)) {
    float f26 = float(gl_WorkGroupID.x & 7u);
    f26 += float(b19);
    f20 = f26;
  }
  sum.y = f20;
  results29.slots[0u] = sum;
}
