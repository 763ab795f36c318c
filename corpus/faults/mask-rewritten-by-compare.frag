// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gfx1100
// fault: mask-rewritten-by-compare
// verdict: hazard
// suspect: hazard
// end
// A compare writes the mask that a select has just read.
#version 450
layout(location = 0) out float color;
void main() {
  float first = gl_FragCoord.x > 4.0 ? 1.0 : 2.0;
  color = gl_FragCoord.y > first ? first : 4.0;
}
