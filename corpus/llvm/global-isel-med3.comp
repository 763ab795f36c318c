// wavediff case 1
// stage: comp
// inputs: mixed 390586429
// workgroups: 1 1 1
// spelling: 0
// llc-arg: -global-isel
// compiler: llvm
// llc-version: 22.1.8
// chip: tahiti
// verdict: compiler-crash
// suspect: other
// rule: llc-stopped-exit-code-llvm-error-cannot-select
// end
// A min and a max become a median that GlobalISel cannot select.
#version 450
#extension GL_KHR_shader_subgroup_ballot : require
layout(local_size_x = 6, local_size_y = 4) in;
shared uint slots0[24];
uvec4 hash = uvec4(0u);
layout(binding = 5) buffer Results37 { uvec4 slots[]; } results37;
void main() {
  slots0[0u] = uint(subgroupBallot(true));
  hash.xy = clamp(uvec2(gl_GlobalInvocationID), 1u, 11u);
  results37.slots[0u] = hash;
}
