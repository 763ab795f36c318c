// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gfx1100
// fault: trans-result-too-early
// verdict: hazard
// suspect: hazard
// end
// Only scalar instructions lie between the root and its use.
#version 450
layout(binding = 0) uniform Params { int a; int b; };
layout(location = 0) out float color;
void main() {
  float root = sqrt(gl_FragCoord.x);
  color = root + float((((a & 7) * 3 + (b & 3)) ^ 5) * 9 >> 1);
}
