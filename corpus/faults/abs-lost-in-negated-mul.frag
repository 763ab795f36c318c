// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gcn
// fault: abs-lost-in-negated-mul
// verdict: output-mismatch
// suspect: other
// end
// An export takes no modifiers, so the sign is folded into the sources of the multiply.
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out float color;
void main() {
  color = -abs(uv.x * uv.y);
}
