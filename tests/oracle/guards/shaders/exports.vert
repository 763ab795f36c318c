// wavediff case 1
// stage: vert
// inputs: mixed 1
// register-limit: 24
// end
// Exports whose registers are used again.
#version 450
layout(location = 0) in vec4 position;
layout(binding = 0) readonly buffer Data { vec4 slots[16]; } data;
layout(location = 0) out vec4 shades[8];
void main() {
  gl_Position = position * 2.0;
  for (int i = 0; i < 8; ++i) shades[i] = position + data.slots[(gl_VertexIndex + i) & 15];
}
