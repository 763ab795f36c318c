// wavediff case 1
// stage: comp
// inputs: mixed 1 2 3
// workgroups: 1 1 1
// chip: gcn
// fault: scalar-load-after-store
// verdict: output-mismatch
// suspect: uniform-load
// end
// The address is uniform, but the scalar cache does not see the store before it.
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint words[]; };
void main() {
  uint lane = gl_LocalInvocationID.x;
  words[lane] = lane + 100u;
  memoryBarrierBuffer();
  barrier();
  words[64u + lane] = words[5];
}
