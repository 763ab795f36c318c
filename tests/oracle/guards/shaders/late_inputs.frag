// wavediff case 1
// stage: frag
// inputs: mixed 1
// end
// Inputs that are loaded into registers which the vector ALU has just read.
#version 450
layout(location = 0) flat in vec4 b;
layout(location = 1) flat in vec4 c;
layout(binding = 1) uniform Settings { uint mode; } settings;
layout(location = 0) out vec4 color;
void main() {
  color = vec4(0.0);
  if (settings.mode != 12345u) color = b * b;
  if (color.z > 0.0) color += c;
}
