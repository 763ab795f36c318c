// Steep parallax mapping: a ray march through a height map that each pixel leaves at its own step.
#version 450

layout(set = 0, binding = 0) uniform sampler2D heightMap;
layout(set = 0, binding = 1) uniform sampler2D colorMap;
layout(push_constant) uniform Surface { float depthScale; } surface;

layout(location = 0) in vec2 uv;
layout(location = 1) in vec3 tangentView;
layout(location = 0) out vec4 fragColor;

const int LAYERS = 16;

void main() {
  vec3 view = normalize(tangentView);
  vec2 stride = view.xy / (abs(view.z) + 0.42) * surface.depthScale * 0.1 / float(LAYERS);
  vec2 dx = dFdx(uv);
  vec2 dy = dFdy(uv);

  // Half a texel in, so that the ray does not start on a texel's edge.
  vec2 at = uv + 0.0117;
  float depth = 0.0;
  for (int i = 0; i < LAYERS; ++i) {
    if (depth + 0.03 >= textureLod(heightMap, at, 0.0).r) break;
    at -= stride;
    depth += 1.0 / float(LAYERS);
  }
  fragColor = vec4(textureGrad(colorMap, at, dx, dy).rgb * (1.0 - 0.5 * depth), 1.0);
}
