// wavediff case 1
// stage: comp
// inputs: mixed 1161107827
// workgroups: 1 1 1
// spelling: 3148957767
// compiler: llvm
// llc-version: 19.1.7
// chip: gfx1201
// wave: 64
// verdict: hazard
// suspect: hazard
// rule: sgpr-read-then-carry-write
// end
// llc 19 has no guard either where a vector instruction writes such an SGPR.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 48, local_size_y = 4) in;
layout(binding = 0) buffer Results { uint done; };
shared i64vec2 slots0[192];
void main() {
  atomicOr(done, 1u);
  slots0[gl_LocalInvocationIndex] = i64vec2(gl_GlobalInvocationID) - i64vec2(0);
}
