// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: r600
// fault: dot4-slot-modifier
// verdict: output-mismatch
// suspect: other
// end
#version 450
// Each slot of DOT4 has its own negate and absolute value. Here x and y differ in both.
layout(location = 0) in vec4 a;
layout(location = 1) in vec4 b;
layout(location = 0) out vec4 color;

void main() {
  color = vec4(dot(vec4(a.x, -a.y, abs(a.z), a.w), b));
}
