// wavediff case 1
// stage: comp
// inputs: mixed 1 2 3
// workgroups: 1 1 1
// chip: gcn
// fault: barrier-no-read-wait
// verdict: missing-wait
// suspect: waitcnt
// end
// The other wave overwrites the cell while the read of it may still be in flight.
#version 450
layout(local_size_x = 128) in;
layout(binding = 0) buffer Data { uint words[]; };
shared uint cells[128];
void main() {
  uint own = gl_LocalInvocationIndex;
  cells[own] = own + 7u;
  barrier();
  uint theirs = cells[127u - own];
  barrier();
  cells[own] = own * 5u;
  words[own] = theirs + cells[own];
}
