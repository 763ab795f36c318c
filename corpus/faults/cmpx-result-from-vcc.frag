// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: rdna
// fault: cmpx-result-from-vcc
// verdict: output-mismatch
// suspect: control-flow
// end
// The condition of the branch is needed again after it.
#version 450
layout(binding = 0) readonly buffer Table { float entries[]; };
layout(location = 0) out float color;
void main() {
  int x = int(gl_FragCoord.x);
  color = gl_FragCoord.y > 7.0 ? 4.0 : 8.0;
  bool even = (x & 1) == 0;
  if (even) color += entries[x];
  color *= even ? 2.0 : 3.0;
}
