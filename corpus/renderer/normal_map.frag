// A G-buffer pass: a normal map in a tangent frame, with the normal packed octahedrally.
#version 450

layout(set = 0, binding = 0) uniform sampler2D albedoMap;
layout(set = 0, binding = 1) uniform sampler2D normalMap;
layout(set = 0, binding = 2) uniform Object {
  mat3 normalMatrix;
  float bumpiness;
  uint materialId;
} object;

layout(location = 0) in vec3 normalIn;
layout(location = 1) in vec4 tangentIn;
layout(location = 2) in vec2 uv;
layout(location = 0) out vec4 albedo;
layout(location = 1) out vec2 packedNormal;
layout(location = 2) out uint material;

vec2 octahedral(vec3 n) {
  n /= abs(n.x) + abs(n.y) + abs(n.z);
  vec2 signs = vec2(n.x >= 0.0 ? 1.0 : -1.0, n.y >= 0.0 ? 1.0 : -1.0);
  return (n.z >= 0.0 ? n.xy : (1.0 - abs(n.yx)) * signs) * 0.5 + 0.5;
}

void main() {
  vec3 n = normalize(normalIn);
  vec3 t = normalize(tangentIn.xyz - n * dot(n, tangentIn.xyz));
  mat3 frame = mat3(t, cross(n, t) * (tangentIn.w < 0.0 ? -1.0 : 1.0), n);
  vec2 slope = (texture(normalMap, uv).xy * 2.0 - 1.0) * object.bumpiness;
  packedNormal = octahedral(object.normalMatrix * (frame * vec3(slope, 1.0)));
  albedo = texture(albedoMap, uv, -0.5);
  material = object.materialId << 8 | uint(albedo.a * 255.0) & 255u;
}
