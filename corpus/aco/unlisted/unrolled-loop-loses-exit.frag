// wavediff case 1
// stage: frag
// inputs: mixed 2031073937
// live: 0x0000000000000006
// spelling: 0
// compiler: aco
// radv-version: 25.0.7
// chip: fiji
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// The loop is unrolled without its break, whose test is on a counter that starts at an unknown
// value.
#version 450
layout(location = 3) in vec4 flat3;
layout(binding = 1) uniform Sets5 { vec3 scaleA; } sets5[2];
layout(location = 2) out vec4 sum;
void main() {
  float f27 = sets5[0].scaleA.y;
  bool b28 = true;
  for (uint i29 = 0u; b28; i29++) {
    b28 = i29 < 1u && bool(dFdx(float(flat3)));
    if (bool(f27)) break;
    f27 += 1.0;
  }
  sum.yz = vec2(f27);
}
