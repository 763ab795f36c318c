// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gcn
// fault: wait-off-by-one
// verdict: missing-wait
// suspect: waitcnt
// end
// Two loads are in flight, and the first is used first.
#version 450
layout(location = 0) flat in int key;
layout(binding = 0) readonly buffer Table { float entries[]; };
layout(location = 0) out float color;
void main() {
  float first = entries[key & 15];
  float second = entries[(key & 7) + 32];
  color = floor(first) + second;
}
