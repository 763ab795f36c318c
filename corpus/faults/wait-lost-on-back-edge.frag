// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gcn
// fault: wait-lost-on-back-edge
// verdict: missing-wait
// suspect: waitcnt
// end
// Each iteration loads what the next one uses first.
#version 450
layout(location = 0) flat in int key;
layout(binding = 0) readonly buffer Table { float entries[]; };
layout(location = 0) out float color;
void main() {
  float next = 0.0;
  float sum = 0.0;
  for (int i = 0; i < (key & 3) + 2; ++i) {
    sum += next;
    next = entries[(key & 7) + i];
  }
  color = sum;
}
