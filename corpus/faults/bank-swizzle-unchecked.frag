// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: r600
// fault: bank-swizzle-unchecked
// verdict: invalid-code
// suspect: other
// end
#version 450
// A bundle can read three registers in one channel. These two sums read four in x.
layout(location = 0) in vec2 a;
layout(location = 1) in vec2 b;
layout(location = 2) in vec2 c;
layout(location = 3) in vec2 d;
layout(location = 0) out vec4 color;

void main() {
  color = vec4(dot(vec4(a.x, b.x, c.x, d.x), vec4(a.y, b.y, c.y, d.y)), a.x + b.x, c.x + d.x, 1.0);
}
