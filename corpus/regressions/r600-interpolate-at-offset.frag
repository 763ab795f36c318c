#version 450
// INTERP on barycentrics that the shader has computed, in both halves of a vector.
layout(location = 0) in vec4 v;
layout(location = 0) out vec4 color;

void main() {
  color = v + interpolateAtOffset(v, vec2(0.25, -0.125)).wzyx;
}
