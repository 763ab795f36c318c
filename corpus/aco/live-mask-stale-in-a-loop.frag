// wavediff case 1
// stage: frag
// inputs: mixed 3
// live: 0x0000000000000f0f
// spelling: 1807429980
// compiler: aco
// radv-version: 25.0.7
// chip: gfx1100
// wave: 64
// verdict: exec-mask-mismatch
// suspect: wqm
// rule: export-in-whole-quad-mode
// end
// A discard in a branch of a uniform loop makes a new live mask, but the next round starts from the
// old one, and the pixel is exported.
#version 450
layout(location = 3) flat in ivec4 flat3;
layout(binding = 1) buffer Table5 { uvec4 bitsB; } table5;
uint g9 = 7u;
layout(location = 0) out uvec4 hash;
void main() {
  g9 = uint(table5.bitsB.zyx);
  for (int i18 = 0; i18 < (int(g9) & 1) + 1; i18++) {
    if (bool(flat3)) {
      hash.z = 1u;
      discard;
    }
  }
}
