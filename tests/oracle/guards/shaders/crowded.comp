// wavediff case 1
// stage: comp
// inputs: mixed 1
// end
// So many VGPRs are live that llc frees them before the last stores are done.
#version 450
layout(local_size_x = 32) in;
layout(binding = 0) coherent buffer Data { uvec4 slots[64]; } data;
layout(binding = 1) buffer Results { uvec4 slots[]; } results;
#define LOAD(name, n) uvec4 name[4] = uvec4[](AT(i + n), AT(i ^ n), AT(i * n + 1u), AT(n - i));
#define AT(index) data.slots[(index) & 63u]
#define USE(name, n) sum = sum * name[0] + name[1] * (sum ^ name[2]) + (sum | name[3]);
#define ALL(f) f(a, 1u) f(b, 2u) f(c, 3u) f(d, 4u) f(e, 5u) f(g, 6u) f(h, 7u) f(j, 8u)
void main() {
  uint i = gl_GlobalInvocationID.x;
  uvec4 sum = uvec4(i);
  ALL(LOAD)
  ALL(USE)
  ALL(USE)
  results.slots[i] = sum;
}
