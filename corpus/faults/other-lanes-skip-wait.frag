// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gfx1100,gfx1201
// fault: other-lanes-skip-wait
// verdict: missing-wait
// suspect: waitcnt
// end
// One arm ends with a load into the VGPR that the other arm writes.
#version 450
layout(binding = 0) readonly buffer Table { float entries[]; };
layout(location = 0) out float color;
void main() {
  int x = int(gl_FragCoord.x);
  if ((x & 1) == 0) {
    color = entries[x];
  } else {
    color = gl_FragCoord.y * 3.0;
  }
}
