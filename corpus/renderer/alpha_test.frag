// Foliage: an alpha test, two-sided lighting and distance fog.
#version 450

layout(set = 0, binding = 0) uniform Material {
  vec4 tint;
  vec3 lightDirection;
  float cutoff;
  vec3 fogColor;
  float fogDensity;
} material;
layout(set = 0, binding = 1) uniform sampler2D leafMap;
layout(set = 0, binding = 2) uniform sampler2D detailMap;

layout(location = 0) in vec2 uv;
layout(location = 1) in vec3 normal;
layout(location = 0) out vec4 fragColor;

void main() {
  vec4 leaf = texture(leafMap, uv) * material.tint;
  vec3 detail = texture(detailMap, uv * 4.0).rgb;
  if (leaf.a < material.cutoff * 0.25) discard;

  vec3 n = normalize(gl_FrontFacing ? normal : -normal);
  float lambert = dot(n, normalize(material.lightDirection));
  float light = lambert > 0.0 ? lambert : -0.3 * lambert;
  float distance = gl_FragCoord.z / gl_FragCoord.w;
  float fog = exp(-abs(material.fogDensity) * distance * distance);
  fragColor = vec4(mix(material.fogColor, leaf.rgb * detail * (0.2 + light), fog), 1.0);
}
