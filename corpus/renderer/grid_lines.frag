// An editor's ground grid, with lines kept about one pixel wide by fwidth.
#version 450

layout(set = 0, binding = 0) uniform Grid {
  vec4 minorColor;
  vec4 majorColor;
  vec4 background;
} grid;

layout(location = 0) in vec2 ground;
layout(location = 1) noperspective in vec3 barycentric;
layout(location = 0) out vec4 fragColor;

float lines(vec2 position) {
  vec2 pixels = abs(fract(position - 0.5) - 0.5) / max(fwidth(position), 1e-3);
  return 1.0 - min(min(pixels.x, pixels.y), 1.0);
}

float wireframe() {
  vec3 edge = smoothstep(vec3(0.0), fwidth(barycentric) * 1.5 + 0.01, abs(barycentric));
  return 1.0 - min(edge.x, min(edge.y, edge.z));
}

void main() {
  vec4 color = mix(grid.background, grid.minorColor, lines(ground * 4.0));
  color = mix(color, grid.majorColor, lines(ground));
  fragColor = mix(color, vec4(1.0), wireframe());
}
