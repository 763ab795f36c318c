// wavediff case 1
// stage: comp
// inputs: mixed 1 2 3
// workgroups: 1 1 1
// chip: rdna
// fault: barrier-without-store-wait
// verdict: missing-wait
// suspect: waitcnt
// end
// Another wave reads the word while its store may still be in flight.
#version 450
layout(local_size_x = 128) in;
layout(binding = 0) coherent buffer Data { uint words[]; };
void main() {
  uint own = gl_LocalInvocationIndex;
  words[own] = own + 7u;
  memoryBarrierBuffer();
  barrier();
  words[128u + own] = words[127u - own];
}
