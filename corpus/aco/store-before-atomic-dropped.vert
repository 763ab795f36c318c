// wavediff case 1
// stage: vert
// inputs: mixed 3883379849
// live: 0x000000000000000f
// spelling: 0
// compiler: aco
// radv-version: 25.0.7
// chip: tonga
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// A store is dropped in favour of a later one to the same place, although an atomic between them
// reads it.
#version 450
layout(binding = 2) buffer Data6 { uvec3 slots[]; } data6;
void main() {
  data6.slots[uint(gl_VertexIndex)] = uvec3(0u);
  data6.slots[uint(gl_VertexIndex)] = uvec3(atomicXor(data6.slots[uint(gl_VertexIndex)].z, 0u));
}
