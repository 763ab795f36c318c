// wavediff case 1
// stage: comp
// inputs: mixed 1 2 3
// chip: gcn
// fault: wide-shift-by-whole-word
// verdict: output-mismatch
// suspect: other
// end
// One lane shifts by exactly 32.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint words[]; };
void main() {
  uint i = gl_GlobalInvocationID.x;
  words[i] = unpack32(0x123456789ul << (i & 63u)).y;
}
