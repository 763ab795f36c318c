// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: r600
// fault: bundle-split
// verdict: output-mismatch
// suspect: other
// end
#version 450
// The two moves of a swap are right only in one bundle, where both read before either writes.
layout(location = 0) in vec2 start;
layout(location = 0) out vec4 color;

void main() {
  vec2 pair = start;
  for (int i = 0; i <= (int(gl_FragCoord.x) & 3); ++i) pair = pair.yx;
  color = vec4(pair, 0.0, 1.0);
}
