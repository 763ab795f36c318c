// wavediff case 1
// stage: frag
// inputs: mixed 1238542898
// live: 0x00000000000000ff
// spelling: 3730037447
// compiler: aco
// radv-version: 25.0.7
// chip: polaris10
// verdict: output-mismatch
// suspect: uniform-load
// rule: one-lane-taken-for-all
// end
// A sample whose operands are uniform is read from the first lane. That lane's quad uses two
// textures, so its level is undefined, and the quads that use one get its texel too.
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform Params2 { ivec4 listC[4]; } params2;
layout(binding = 4) uniform sampler2D pointSet6[2];
layout(location = 1) out vec4 sum;
void main() {
  vec4 v10 = vec4(0.0);
  v10.wx = vec2(params2.listC[2]);
  sum = texture(pointSet6[nonuniformEXT(uint(gl_FragCoord.w) & 1u)], vec2(v10));
}
