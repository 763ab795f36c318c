// wavediff case 1
// stage: comp
// inputs: mixed 1 2 3
// workgroups: 2 1 1
// chip: gcn
// fault: coherent-load-cached
// verdict: missing-wait
// suspect: waitcnt
// end
// The flag says that the other workgroup has stored its word, but this cache may not have it.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) coherent buffer Data { uint flags[128]; uint words[128]; uint digest; };
void main() {
  uint own = gl_GlobalInvocationID.x;
  words[own] = own + 7u;
  memoryBarrierBuffer();
  atomicMax(flags[own], 0xffffabcdu);
  if (atomicMax(flags[own ^ 64u], 0u) == 0xffffabcdu) {
    memoryBarrierBuffer();
    atomicXor(digest, words[own ^ 64u]);
  }
}
