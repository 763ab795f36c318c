// Water: summed sine waves, a reflected sky and Fresnel's blend with the depths.
#version 450

layout(set = 0, binding = 0) uniform Water {
  vec4 waves[3];  // Direction, amplitude and speed.
  vec3 deepColor;
  float time;
} water;
layout(set = 0, binding = 1) uniform samplerCube sky;

layout(location = 0) in vec2 surface;
layout(location = 1) in vec3 fromEye;
layout(location = 0) out vec4 fragColor;

void main() {
  vec2 slope = vec2(0.0);
  for (int i = 0; i < 3; ++i) {
    vec4 wave = water.waves[i];
    float phase = fract(dot(wave.xy, surface) + wave.w * water.time) * 6.2831853 - 3.1415926;
    slope += wave.xy * wave.z * 0.05 * cos(phase);
  }
  vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
  vec3 view = normalize(fromEye);
  float grazing = 1.0 - min(abs(dot(view, normal)), 0.999);
  float fresnel = 0.02 + 0.98 * pow(grazing, 5.0);
  vec3 reflection = textureLod(sky, reflect(view, normal), 2.0).rgb;
  fragColor = vec4(mix(water.deepColor, reflection, fresnel), 1.0);
}
