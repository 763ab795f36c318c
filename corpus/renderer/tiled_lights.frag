// Forward shading from per-tile light lists, which also counts overdraw for a heat map.
#version 450

struct Light {
  vec3 position;
  float range;
  vec3 color;
};

layout(set = 0, binding = 0) readonly buffer Lights { Light lights[32]; };
layout(set = 0, binding = 1) readonly buffer Tiles { uint masks[]; };
layout(set = 0, binding = 2) buffer Overdraw { uint shaded[]; };
layout(set = 0, binding = 3) uniform sampler2D albedoMap;

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 0) out vec4 fragColor;

void main() {
  uvec2 tile = uvec2(gl_FragCoord.xy) / 4u % 16u;
  uint index = tile.y * 16u + tile.x;
  vec3 sum = vec3(0.05);
  for (uint mask = masks[index]; mask != 0u; mask &= mask - 1u) {
    Light light = lights[findLSB(mask)];
    float reach = distance(light.position, position) / (1.0 + 4.0 * abs(light.range));
    sum += light.color * max(1.0 - reach * reach, 0.0);
  }
  atomicAdd(shaded[index], 1u);
  fragColor = vec4(sum, 1.0) * texture(albedoMap, uv);
}
