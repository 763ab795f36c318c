// Glyphs from a multi-channel distance field, with an outline and a drop shadow.
#version 450

layout(set = 0, binding = 0) uniform sampler2D glyphs;
layout(set = 0, binding = 1) uniform Style {
  vec4 outlineColor;
  vec4 shadowColor;
  float outlineWidth;
} style;

layout(location = 0) in vec2 uv;
layout(location = 1) flat in vec4 textColor;
layout(location = 0) out vec4 fragColor;

float median(vec3 v) { return max(min(v.r, v.g), min(max(v.r, v.g), v.b)); }

void main() {
  float distance = median(texture(glyphs, uv).rgb) - 0.5;
  float shadow = median(textureOffset(glyphs, uv, ivec2(-1, -1)).rgb) - 0.5;
  float width = max(length(vec2(dFdx(distance), dFdy(distance))), 0.05);
  float fill = clamp(distance / width + 0.5, 0.0, 1.0);
  float outline = clamp((distance + style.outlineWidth * 0.125) / width + 0.5, 0.0, 1.0);
  vec4 color = mix(style.outlineColor * outline, textColor, fill);
  fragColor = color + style.shadowColor * clamp(shadow / width + 0.5, 0.0, 1.0) * (1.0 - outline);
}
