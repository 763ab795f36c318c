// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gcn
// fault: kill-mask-xor
// verdict: exec-mask-mismatch
// suspect: wqm
// end
// The condition is made outside the branch, so its mask has bits for lanes that stay outside.
#version 450
layout(location = 0) in float x;
layout(binding = 0) buffer Pixels { float seen[]; };
layout(location = 0) out float color;
void main() {
  int column = int(gl_FragCoord.x);
  bool hidden = (column & 2) == 0;
  if ((column & 1) == 0) {
    seen[int(gl_FragCoord.y) * 16 + column] = x;
    if (hidden) discard;
  }
  color = hidden ? 1.0 : 2.0;
}
