// One direction of a separable blur for bloom, with a soft threshold.
#version 450

layout(set = 0, binding = 0) uniform sampler2D scene;
layout(push_constant) uniform Pass {
  int vertical;
  float threshold;
} pass;

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 fragColor;

const float WEIGHTS[5] = float[](0.227027, 0.1945946, 0.1216216, 0.054054, 0.016216);

vec3 bright(vec2 at) {
  vec3 color = texture(scene, at).rgb;
  float luma = dot(color, vec3(0.2126, 0.7152, 0.0722));
  return color * smoothstep(pass.threshold * 0.5 - 0.25, pass.threshold * 0.5 + 0.25, luma);
}

void main() {
  vec2 texel = 0.0625 * (pass.vertical != 0 ? vec2(0.0, 1.0) : vec2(1.0, 0.0));
  vec3 sum = bright(uv) * WEIGHTS[0];
  for (int i = 1; i < 5; ++i) {
    sum += (bright(uv + texel * float(i)) + bright(uv - texel * float(i))) * WEIGHTS[i];
  }
  fragColor = vec4(sum, 1.0);
}
