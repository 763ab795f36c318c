// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: r600
// fault: dot4-write-mask
// verdict: output-mismatch
// suspect: other
// end
#version 450
// All four slots of DOT4 name the register of the sum, and only one may write it. The other
// channels of that register hold values that are exported beside the sum.
layout(location = 0) in vec4 a;
layout(location = 1) in vec4 b;
layout(location = 0) out vec4 color;

void main() {
  color = vec4(dot(a, b), a.yzw);
}
