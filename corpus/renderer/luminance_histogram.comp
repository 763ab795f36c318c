// A histogram of brightness for automatic exposure, gathered in shared memory first.
#version 450

layout(local_size_x = 16, local_size_y = 8) in;
layout(set = 0, binding = 0) uniform sampler2D scene;
layout(set = 0, binding = 1) buffer Histogram { uint bins[32]; } histogram;

shared uint counts[32];

void main() {
  uint id = gl_LocalInvocationIndex;
  if (id < 32u) counts[id] = 0u;
  barrier();
  vec3 color = texelFetch(scene, ivec2(gl_GlobalInvocationID.xy) % textureSize(scene, 0), 0).rgb;
  float luma = dot(color, vec3(0.25, 0.625, 0.125));
  atomicAdd(counts[min(uint(luma * 32.0), 31u)], 1u);
  barrier();
  if (id < 32u && counts[id] != 0u) atomicAdd(histogram.bins[id], counts[id]);
}
