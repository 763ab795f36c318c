// Cascaded shadow maps with percentage-closer filtering. Each pixel picks its own cascade.
#version 450

layout(set = 0, binding = 0) uniform Shadows {
  mat4 toLight[4];
  vec4 splits;
  float bias;
} shadows;
layout(set = 0, binding = 1) uniform sampler2D atlas;

layout(location = 0) in vec3 worldPosition;
layout(location = 1) in float viewDepth;
layout(location = 2) in vec3 litColor;
layout(location = 0) out vec4 fragColor;

void main() {
  int cascade = 0;
  while (cascade < 3 && viewDepth > shadows.splits[cascade]) ++cascade;

  vec4 light = shadows.toLight[cascade] * vec4(worldPosition, 1.0);
  vec2 at = light.xy * 0.25 + vec2(cascade & 1, cascade >> 1) * 0.5;
  float depth = light.z * 0.125 - shadows.bias * 0.0625;
  float lit = 0.0;
  for (int y = -1; y <= 1; ++y) {
    for (int x = -1; x <= 1; ++x) {
      lit += step(depth, textureLod(atlas, at + vec2(x, y) * 0.0625, 0.0).r);
    }
  }
  fragColor = vec4(litColor * (0.25 + 0.75 * lit / 9.0), 1.0);
}
