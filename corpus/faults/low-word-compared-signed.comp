// wavediff case 1
// stage: comp
// inputs: mixed 1 2 3
// chip: gcn
// fault: low-word-compared-signed
// verdict: output-mismatch
// suspect: other
// end
// The high words are equal, and one low word has its top bit set.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint words[]; };
void main() {
  uint i = gl_GlobalInvocationID.x;
  words[i] = uint(int64_t(i) < 0x80000000l);
}
