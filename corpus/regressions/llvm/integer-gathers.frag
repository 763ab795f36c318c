#version 450
#extension GL_EXT_nonuniform_qualifier : require
// Integer gathers of every form, which need their coordinates moved before gfx900.
layout(location = 0) in vec2 uv;
layout(location = 0) out uvec4 plain;
layout(location = 1) out uvec4 offsets;
layout(location = 2) out ivec4 faces;
layout(location = 3) out uvec4 chosen;
layout(binding = 0) uniform usampler2D ids;
layout(binding = 1) uniform isamplerCube cube;
layout(binding = 2) uniform usampler2D layers[4];

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec2 at = uv * 0.125;
  plain = textureGather(ids, at, 2) + 32u * textureGatherOffset(ids, at, (pixel & 7) - 4);
  offsets = textureGatherOffsets(
      ids, at, ivec2[](ivec2(-8, 0), ivec2(7, 1), ivec2(2, -3), ivec2(0, 5)), 1);
  faces = textureGather(cube, vec3(gl_FragCoord.xy * 0.25 - 1.9375, (pixel.x & 1) * 4 - 2));
  chosen = textureGather(layers[nonuniformEXT(pixel.y & 3)], at);
}
