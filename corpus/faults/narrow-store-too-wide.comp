// wavediff case 1
// stage: comp
// inputs: mixed 1 2 3
// chip: gcn
// fault: narrow-store-too-wide
// verdict: output-mismatch
// suspect: other
// end
// The byte after each store must stay as it was.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_shader_8bit_storage : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint8_t bytes[1024]; };
void main() {
  uint i = gl_GlobalInvocationID.x;
  bytes[4u * i] = uint8_t(i);
}
