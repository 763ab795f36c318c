// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gcn
// fault: store-in-wqm
// verdict: exec-mask-mismatch
// suspect: wqm
// end
// A store between two derivatives. Helpers are on around it, and must be off for it.
#version 450
layout(location = 0) in float x;
layout(binding = 0) buffer Pixels { float slope[]; };
layout(location = 0) out float color;
void main() {
  float d = dFdxFine(x);
  slope[int(gl_FragCoord.y) * 16 + int(gl_FragCoord.x)] = d;
  color = dFdyFine(d * x);
}
