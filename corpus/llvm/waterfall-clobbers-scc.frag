// wavediff case 1
// stage: frag
// inputs: mixed 1
// live: 0x000000000000000d
// spelling: 0
// compiler: llvm
// llc-version: 15.0.6
// chip: gfx900
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// A waterfall loop comes between a scalar compare and its branch.
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(location = 0) in vec3 uv0;
layout(binding = 0) uniform Params3 { ivec2 bitsB; ivec4 listC[66]; } params3;
layout(binding = 2) buffer Table5 { vec4 items[16]; } table5[3];
layout(location = 4) out vec4 out37;
layout(location = 6) out vec4 rough;
void main() {
  bool b12 = bool(params3.bitsB);
  float f19 = float(table5[nonuniformEXT(int(uv0))].items[13]);
  out37 = vec4(b12 ? params3.listC[25].x : 0);
  rough.yz = vec2(f19);
}
