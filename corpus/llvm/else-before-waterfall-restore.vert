// wavediff case 1
// stage: vert
// inputs: mixed 1372626239
// live: 0x000000000000000f
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: tahiti
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// The gather is sunk to the switch between the arms, whose s_or_saveexec then runs before the
// waterfall loop has restored exec.
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(location = 0) in vec3 attr0;
layout(binding = 3) uniform sampler2D pointSet5[3];
layout(location = 2) out vec2 out19;
void main() {
  bvec3 b7 = bvec3(true);
  bool b9 = gl_VertexIndex < 1 && bool(b7);
  out19 = vec2(bool(textureGather(pointSet5[nonuniformEXT(int(gl_VertexIndex < 1))], vec2(0.0))) == (b9 ? bool(attr0) : b9));
}
