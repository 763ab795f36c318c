// wavediff case 1
// stage: frag
// inputs: mixed 770861579
// spelling: 1842810923
// compiler: aco
// radv-version: 25.0.7
// chip: tonga
// verdict: output-mismatch
// suspect: control-flow
// rule: mask-from-last-iteration
// end
// A demote in a loop makes the loop's outer exec mask anew from whole quads, with the lanes that a
// discard ended in an earlier round. Their bits of a uniform bool then decide a branch.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 0) in vec3 uv0;
layout(location = 1) in vec2 color1;
layout(location = 2) in vec3 color2;
layout(location = 3) in vec2 color3;
layout(location = 5) in vec4 color5;
layout(location = 6) flat in ivec3 flat6;
layout(binding = 0) uniform Params7 {
  vec4 scaleA;
  uvec4 bitsB;
  float listC[4];
  ivec4 listD[4];
  vec4 listE[4];
} params7;
layout(binding = 1) buffer Table8 { int items[]; } table8;
layout(binding = 3) uniform sampler2D pointTex10;
layout(binding = 4) uniform samplerCube pointCube11;
layout(binding = 5) uniform usampler2D pointInts12;
layout(location = 0) out vec4 sum;
void main() {
  sum = vec4(0.0);
  float f13 = -abs(mix(interpolateAtOffset(color3, vec2((flat6.xy & 15) - 8) * vec2(~ivec2(gl_FragCoord.yx) & 1) * 0.0625).y * 2.0, ldexp(-abs(uv0.x), (table8.items[(int(color1.y * 8.0) & 7) + 229] & 3) - 2), fract(ceil((uv0.x - color1.y) * 8.0) * 0.0625))) * 16.0 * 0.015625;
  vec3 v15 = texture(pointTex10, (vec2(f13) + vec2(1.0)) * 0.5).xwy;
  bool b24 = false;
  int i25 = 0;
  do {
    i25++;
    b24 = bool(table8.items[176]) && bool(params7.listD[3]);
    if (-color5.x < 0.0) demote;
    if (bool(v15)) discard;
    b24 = true != b24;
  } while (i25 < 5 && bool(textureProjGrad(pointInts12, vec4(1.0), vec2(0.0), vec2(f13))));
  if (b24) {
    vec4 v30 = texture(pointTex10, vec2(0.0));
    sum += v30;
  }
  bool b33 = false;
  for (int i34 = 0; !b33; i34++) {
    b33 = i34 >= 0 || bool(texture(pointCube11, vec3(0.0)));
    if (bool(color2)) demote;
  }
}
