#version 450
#extension GL_EXT_nonuniform_qualifier : require
// Variable indices into descriptors, and more buffers than the constant cache has banks.
layout(binding = 0) uniform sampler2D pointImages[3];
layout(binding = 1) uniform Block { vec4 tint; } blocks[18];
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
  int x = int(gl_FragCoord.x);
  color = textureLod(pointImages[nonuniformEXT(x % 3)], uv, 1.0);
  color += blocks[nonuniformEXT(x + 2)].tint + blocks[17].tint.wzyx;
}
