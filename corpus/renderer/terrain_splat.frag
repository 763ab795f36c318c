// Terrain: triplanar rock on slopes and splatted layers elsewhere, skipping what has no weight.
#version 450

layout(set = 0, binding = 0) uniform sampler2D splatMap;
layout(set = 0, binding = 1) uniform sampler2D grassMap;
layout(set = 0, binding = 2) uniform sampler2D sandMap;
layout(set = 0, binding = 3) uniform sampler2D rockMap;
layout(push_constant) uniform Terrain { int quality; } terrain;

layout(location = 0) in vec3 worldPosition;
layout(location = 1) in vec3 worldNormal;
layout(location = 0) out vec4 fragColor;

void main() {
  vec3 blend = abs(normalize(worldNormal));
  blend /= blend.x + blend.y + blend.z;
  vec3 rock = texture(rockMap, worldPosition.xz).rgb;
  switch (terrain.quality) {
    case 0:
      break;
    case 1:
      rock = mix(texture(rockMap, worldPosition.zy).rgb, rock, blend.y);
      break;
    default:
      rock = texture(rockMap, worldPosition.zy).rgb * blend.x + rock * blend.y +
             texture(rockMap, worldPosition.xy).rgb * blend.z;
  }

  vec2 uv = worldPosition.xz * 2.0;
  vec2 dx = dFdx(uv);
  vec2 dy = dFdy(uv);
  vec2 splat = texture(splatMap, worldPosition.xz * 0.25).rg;
  vec3 ground = vec3(0.1);
  if (splat.x > 0.25) ground += textureGrad(grassMap, uv, dx, dy).rgb * splat.x;
  if (splat.y > 0.25) ground += textureGrad(sandMap, uv, dx, dy).rgb * splat.y;
  fragColor = vec4(mix(rock, ground, smoothstep(0.3, 0.6, blend.y)), 1.0);
}
