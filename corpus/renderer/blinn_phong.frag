// Blinn-Phong lighting from four point lights, over an albedo map.
#version 450

struct Light {
  vec4 position;
  vec4 color;  // Its w is the quadratic falloff.
};

layout(set = 0, binding = 0) uniform Scene {
  Light lights[4];
  vec3 eye;
  float shininess;
  vec3 ambient;
} scene;
layout(set = 0, binding = 1) uniform sampler2D albedoMap;

layout(location = 0) in vec3 worldPosition;
layout(location = 1) in vec3 worldNormal;
layout(location = 2) in vec2 uv;
layout(location = 0) out vec4 fragColor;

vec3 shade(Light light, vec3 normal, vec3 view, vec3 albedo) {
  vec3 toLight = light.position.xyz * 8.0 - worldPosition;
  float falloff = 1.0 / (1.0 + 0.01 * abs(light.color.w) * dot(toLight, toLight));
  vec3 direction = normalize(toLight);
  float diffuse = max(dot(normal, direction), 0.0);
  float facing = max(dot(normal, normalize(direction + view)), 1e-4);
  float specular = pow(facing, 8.0 + 16.0 * abs(scene.shininess));
  return (albedo * diffuse + specular) * light.color.rgb * falloff;
}

void main() {
  vec4 albedo = texture(albedoMap, uv);
  vec3 normal = normalize(worldNormal);
  vec3 view = normalize(scene.eye * 8.0 - worldPosition);
  vec3 color = scene.ambient * albedo.rgb * 0.1;
  for (int i = 0; i < 4; ++i) color += shade(scene.lights[i], normal, view, albedo.rgb);
  fragColor = vec4(color, albedo.a);
}
