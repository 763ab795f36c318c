// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gfx1100,gfx1201
// fault: dealloc-with-scratch-store
// verdict: missing-wait
// suspect: waitcnt
// end
// Nothing waits for the stores to the array.
#version 450
layout(location = 1) flat in int key;
layout(location = 0) out float color;
void main() {
  float cells[40];
  cells[key & 31] = 1.0;
  cells[(key >> 1) & 31] = 2.0;
  color = cells[key & 31];
}
