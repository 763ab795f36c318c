// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: tonga,gfx900
// fault: hazard-across-blocks
// verdict: hazard
// suspect: hazard
// end
// The last instruction of the arm writes what the derivative, the first after the join, reads.
#version 450
layout(location = 0) in float x;
layout(binding = 0) uniform Params { int mode; float scale; };
layout(location = 0) out float color;
void main() {
  float y = x;
  if (mode != 99) y *= scale;
  color = dFdx(y);
}
