// Metallic-roughness shading with the GGX distribution, then tone mapping and gamma.
#version 450

layout(push_constant) uniform Frame {
  vec3 sunDirection;
  float exposure;
  vec3 sunColor;
} frame;
layout(set = 0, binding = 0) uniform sampler2D baseColorMap;
layout(set = 0, binding = 1) uniform sampler2D materialMap;

layout(location = 0) in vec3 normalIn;
layout(location = 1) in vec3 toEye;
layout(location = 2) in vec2 uv;
layout(location = 0) out vec4 fragColor;

const float PI = 3.14159265;

float distribution(float nh, float alpha) {
  float a2 = alpha * alpha;
  float d = nh * nh * (a2 - 1.0) + 1.0;
  return a2 / (PI * d * d);
}

float visibility(float nv, float nl, float alpha) {
  float k = alpha * 0.5;
  return 0.25 / ((nv * (1.0 - k) + k) * (nl * (1.0 - k) + k));
}

vec3 fresnel(vec3 f0, float vh) { return f0 + (1.0 - f0) * pow(max(1.0 - vh, 1e-3), 5.0); }

void main() {
  vec4 base = texture(baseColorMap, uv);
  vec2 material = texture(materialMap, uv).bg;
  float roughness = clamp(material.y, 0.3, 1.0);
  float alpha = roughness * roughness;

  vec3 n = normalize(normalIn);
  vec3 v = normalize(toEye);
  vec3 l = normalize(frame.sunDirection);
  vec3 h = normalize(l + v);
  float nl = clamp(dot(n, l), 0.0, 1.0);
  float nv = clamp(abs(dot(n, v)), 0.01, 1.0);

  vec3 f = fresnel(mix(vec3(0.04), base.rgb, material.x), clamp(dot(v, h), 0.0, 1.0));
  vec3 specular = f * distribution(clamp(dot(n, h), 0.0, 1.0), alpha) * visibility(nv, nl, alpha);
  vec3 diffuse = (1.0 - f) * (1.0 - material.x) * base.rgb / PI;
  vec3 color = ((diffuse + specular) * nl * abs(frame.sunColor) + 0.03) * exp2(frame.exposure);
  fragColor = vec4(pow(color / (1.0 + color), vec3(1.0 / 2.2)), base.a);
}
