// Linear blend skinning of an instanced mesh.
#version 450

layout(set = 0, binding = 0) uniform Skeleton {
  mat4 viewProjection;
  mat4 bones[16];
  vec4 instanceOffsets[8];
} skeleton;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in uvec4 joints;
layout(location = 3) in vec4 weights;
layout(location = 0) out vec3 worldNormal;
layout(location = 1) out vec3 worldPosition;

void main() {
  mat4 skin = mat4(0.0);
  for (int i = 0; i < 4; ++i) skin += skeleton.bones[joints[i] & 15u] * (weights[i] * 0.25);
  worldPosition = (skin * vec4(position, 1.0)).xyz + skeleton.instanceOffsets[gl_InstanceIndex & 7].xyz;
  worldNormal = normalize(mat3(skin) * normal);
  gl_Position = skeleton.viewProjection * vec4(worldPosition, 1.0);
}
