// wavediff case 1
// stage: comp
// inputs: mixed 1 2 3
// chip: gcn
// fault: high-half-left-dirty
// verdict: output-mismatch
// suspect: other
// end
// The sum wraps, and is then widened.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint words[]; };
void main() {
  uint i = gl_GlobalInvocationID.x;
  words[i] = uint(uint16_t(i) + uint16_t(0xfff0u));
}
