// wavediff case 1
// stage: frag
// inputs: mixed 3089598955
// live: 0x0000000000000002
// spelling: 0
// compiler: aco
// radv-version: 22.3.6
// chip: tonga
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// After interpolateAtOffset or interpolateAtCentroid, a plain read of the input gives that value
// too.
#version 450
layout(location = 4) in vec3 color4;
layout(location = 1) out vec4 sum;
void main() {
  float f20 = interpolateAtOffset(color4, vec2(1.0)).x;
  sum = color4.xyxy;
}
