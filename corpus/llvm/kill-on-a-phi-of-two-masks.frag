// wavediff case 1
// stage: frag
// inputs: mixed 1942329298
// spelling: 118325627
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx1030
// wave: 32
// verdict: exec-mask-mismatch
// suspect: wqm
// rule: inactive-lane-killed
// end
// The mask of the lanes to kill is merged from two, and still holds those of an earlier round.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_KHR_shader_subgroup_ballot : require
layout(location = 1) in vec4 color1;
layout(binding = 0) uniform Params4 {
  vec2 listA[16];
  ivec4 listB[8];
  vec2 listC[72];
  layout(row_major) mat4 matrixD;
} params4;
layout(binding = 1) buffer Table5 { vec4 scaleA; vec2 items[16]; } table5;
layout(binding = 3) coherent buffer Data7 { uint items[8]; uint mins[4]; ivec2 slots[]; } data7;
layout(binding = 5) uniform sampler2D pointSet9[3];
layout(location = 0) out uvec4 hash;
void main() {
  hash = uvec4(0u);
  float f11 = texture(pointSet9[(uint(int(params4.listC[55].y * 8.0)) + 14u) % 3u], color1.yx * 0.5).y;
  bool b13 = true;
  for (int i14 = 0; i14 < (int(f11 * 8.0) & 3); i14++) {
    hash.xy = hash.xy * 33u + subgroupBallot(!helperInvocationEXT()).xy;
    if ((int(gl_FragCoord.x) & 3) != 3) {
      if (!(color1.x + f11 <= 0.5) && (int(gl_SubgroupInvocationID) & 7) < 1) discard;
    }
    b13 = bool(bool(data7.items[3]) ? 0.0 : table5.items[10].y);
    hash.x += uint(b13);
  }
}
