// wavediff case 1
// stage: frag
// inputs: mixed 2
// live: 0x000000000000e000
// spelling: 0
// compiler: aco
// radv-version: 25.0.7
// chip: tonga
// verdict: output-mismatch
// suspect: uniform-load
// rule: one-lane-taken-for-all
// end
// nir_lower_tex splits a gather with four offsets, and does not copy NonUniform to the pieces. All
// lanes then use the first lane's texture.
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(location = 7) in float color7;
layout(binding = 5) uniform sampler2D pointSet15[4];
layout(location = 0) out uvec4 hash;
void main() {
  hash = uvec4(textureGatherOffsets(pointSet15[nonuniformEXT(uint(int(color7)) & 3u)], vec2(0.0), ivec2[4](ivec2(0), ivec2(0), ivec2(0), ivec2(0))));
}
