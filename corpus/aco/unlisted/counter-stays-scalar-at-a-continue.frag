// wavediff case 1
// stage: frag
// inputs: mixed 2788625961
// live: 0x000000000000000c
// spelling: 3036111887
// compiler: aco
// radv-version: 22.3.6
// chip: gfx1030
// wave: 32
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// Without optimisation, the copy to a uniform counter is skipped in a round in which some lanes
// break.
#version 450
layout(location = 0) out vec4 sum;
layout(location = 1) out uvec4 hash;
void main() {
  sum = vec4(0.0);
  int i19 = 0;
  while (i19 < (int(gl_FragCoord) & 3)) {
    i19++;
    sum += vec4(1.0);
  }
  hash.z = uint(i19);
}
