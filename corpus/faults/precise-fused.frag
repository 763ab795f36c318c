// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gcn
// fault: precise-fused
// verdict: output-mismatch
// suspect: other
// end
// The product is inexact, and the difference shows whether it was rounded.
#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec2 color;
void main() {
  precise vec2 excess = uv * 1.1 - uv;
  color = excess;
}
