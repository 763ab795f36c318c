// wavediff case 1
// stage: comp
// inputs: mixed 749644662
// workgroups: 1 1 1
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx1100
// wave: 32
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// The sign extension is folded into the load of 16 bits, and nothing then orders that load. It
// sinks below the barrier and the store.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 64) in;
layout(binding = 1) coherent buffer Data4 { int16_t slots[]; } data4;
uvec4 hash = uvec4(0u);
layout(binding = 2) buffer Results12 { uvec4 slots[]; } results12;
uint slot = (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * 64u + gl_LocalInvocationIndex;
void main() {
  int16_t n33 = data4.slots[uint(gl_WorkGroupID) * 64u];
  barrier();
  data4.slots[slot] = int16_t(0);
  hash = uvec4(n33);
  results12.slots[slot] = hash;
}
