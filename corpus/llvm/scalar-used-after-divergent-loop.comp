// wavediff case 1
// stage: comp
// inputs: mixed 4004876081
// workgroups: 1 1 1
// spelling: 2681455660
// compiler: llvm
// llc-version: 19.1.7
// chip: gfx900
// verdict: output-mismatch
// suspect: uniform-load
// rule: scalar-rewritten-after-loop-exit
// end
// A value that is uniform in each round stays in an SGPR, although lanes leave the loop at
// different times.
#version 450
layout(local_size_x = 72) in;
layout(binding = 0) uniform Params1 { uvec2 bitsC; } params1;
uvec4 hash = uvec4(0u);
layout(binding = 5) buffer Results12 { uvec4 slots[]; } results12;
vec4 sum = vec4(0.0);
layout(binding = 6) buffer Results14 { vec4 slots[]; } results14;
void main() {
  ivec4 n9 = ivec4(1);
  for (int i10 = 0; i10 < (int(gl_LocalInvocationIndex) & 3); i10++) {
    n9 = ivec4(0);
    hash.w = params1.bitsC.y;
  }
  if (bool(n9)) sum.x = 1.0;
  results12.slots[0u] = hash;
  results14.slots[gl_LocalInvocationIndex] = sum;
}
