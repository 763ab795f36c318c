// wavediff case 1
// stage: vert
// inputs: mixed 957933366
// live: 0x000000000000000f
// spelling: 1873152127
// compiler: llvm
// llc-version: 19.1.7
// chip: redwood
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// The vector merger's bug, in a shape that shows it before llc 22. It takes two channels of attr0
// for one value, so the export of out31 reads a channel that still holds gl_Position.x.
#version 450
layout(location = 0) in vec3 attr0;
layout(location = 2) in float attr2;
vec4 g4 = vec4(4.0, -1.75, -2.0, 0.75);
layout(location = 2) out vec3 out30;
layout(location = 3) out vec4 out31;
void main() {
  gl_Position = (mat4x2(vec2(0.0), attr0.yx, vec2(0.0), vec2(0.0)) * vec4(0.0)).xyxy;
  out30 = vec3(bool(attr2) || bool(g4));
  out31 = attr0.yx.yyxx;
}
