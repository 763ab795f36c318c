// wavediff case 1
// stage: comp
// inputs: mixed 1
// end
// A lane chooses the buffer, and each round of the loop changes what the one before has stored.
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Data { uint slots[64]; } data[2];
layout(binding = 1) buffer Out { uint sums[]; };
void main() {
  uint lane = gl_LocalInvocationIndex;
  uint sum = data[0].slots[lane];
  sum += data[nonuniformEXT(sum & 1u)].slots[lane];
  for (uint i = 0u; i <= (lane & 3u); ++i) {
    sums[lane * 4u + i] = sum;
    sum = sum * 3u + 1u;
  }
}
