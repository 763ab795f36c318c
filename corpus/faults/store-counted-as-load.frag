// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: rdna
// fault: store-counted-as-load
// verdict: missing-wait
// suspect: waitcnt
// end
// A store is issued between the load and its use.
#version 450
layout(binding = 0) readonly buffer Table { float entries[]; };
layout(binding = 1) buffer Data { float words[]; };
layout(location = 0) out float color;
void main() {
  int slot = int(gl_FragCoord.x) + 16 * int(gl_FragCoord.y);
  float entry = entries[slot];
  words[slot] = 1.0;
  color = floor(entry);
}
