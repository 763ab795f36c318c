// wavediff case 1
// stage: frag
// inputs: mixed 1 2 3
// chip: gfx1100,gfx1201
// fault: vopd-dependent-pair
// verdict: output-mismatch
// suspect: other
// end
// The maximum reads the product that it is issued with.
#version 450
layout(location = 0) out vec2 color;
void main() {
  float scaled = gl_FragCoord.x * 3.0;
  color = vec2(scaled, max(gl_FragCoord.y, scaled));
}
