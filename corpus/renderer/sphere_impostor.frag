// A sphere drawn on a quad: it discards outside its disc, and writes its own depth.
#version 450

layout(push_constant) uniform Sphere {
  vec3 color;
  float radius;
  vec3 lightDirection;
} sphere;

layout(location = 0) in vec2 corner;
layout(location = 1) flat in float centerDepth;
layout(location = 0) out vec4 fragColor;

void main() {
  vec2 p = corner * 0.5;
  float squared = dot(p, p);
  if (squared >= 1.0) discard;
  vec3 normal = vec3(p, sqrt(1.0 - squared));
  float wrap = dot(normal, normalize(sphere.lightDirection)) * 0.5 + 0.5;
  fragColor = vec4(sphere.color * wrap * wrap, 1.0);
  gl_FragDepth = clamp(0.5 + 0.125 * (centerDepth - normal.z * sphere.radius), 0.0, 1.0);
}
