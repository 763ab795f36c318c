// wavediff case 1
// stage: comp
// inputs: mixed 1
// end
// Waves hand values to each other through shared memory and through a coherent buffer.
#version 450
layout(local_size_x = 128) in;
layout(binding = 0) coherent buffer Mail { uint slots[]; } mail;
layout(binding = 1) buffer Results { uint slots[]; } results;
shared uint near[128];
void main() {
  uint i = gl_LocalInvocationIndex;
  uint first = gl_WorkGroupID.x * 128u;
  mail.slots[first + i] = i * 3u;
  near[i] = results.slots[first + i];
  memoryBarrierBuffer();
  barrier();
  results.slots[first + i] = mail.slots[first + (i ^ 64u)] + near[i ^ 64u];
}
