// wavediff case 1
// stage: frag
// inputs: mixed 1
// end
// Each round loads an input into the register that the round before has just read.
#version 450
layout(location = 0) in vec2 shade;
layout(location = 0) out vec4 color;
void main() {
  color = vec4(0.0);
  for (int i = 0; i <= (int(gl_FragCoord.x) & 3); ++i) color.x += interpolateAtCentroid(shade.y);
}
