// wavediff case 1
// stage: frag
// inputs: mixed 1
// end
// Samples in whole quads, a store in exact mode, and inputs that are loaded late.
#version 450
layout(location = 0) in vec4 uv;
layout(location = 1) in vec4 tint;
layout(location = 2) in vec4 late;
layout(binding = 0) uniform sampler2D image;
layout(binding = 1) buffer Log { uint count; uint slots[]; } seen;
layout(location = 0) out vec4 color;
void main() {
  color = texture(image, uv.xy * 0.5) * texture(image, uv.zw * 0.5) * tint + dFdx(uv.z * uv.w);
  uint slot = uint(gl_FragCoord.y) * 16u + uint(gl_FragCoord.x);
  seen.slots[slot] = slot;
  if (color.x > 0.5) color += late;
}
