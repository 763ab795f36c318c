// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gcn
// fault: wait-lost-at-join
// verdict: missing-wait
// suspect: waitcnt
// end
// Only one path has a load in flight, and its first use is beyond the join.
#version 450
layout(location = 0) flat in int key;
layout(binding = 0) readonly buffer Table { float entries[]; };
layout(location = 0) out float color;
void main() {
  float y = 1.0;
  if (gl_FragCoord.x > 4.0) y = entries[key & 15];
  color = y * 2.0;
}
