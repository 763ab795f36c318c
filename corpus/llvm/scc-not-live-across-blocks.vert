// wavediff case 1
// stage: vert
// inputs: mixed 1502878926
// live: 0x000000000000000f
// spelling: 0
// compiler: llvm
// llc-version: 19.1.7
// chip: tonga
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// The s_cselect reads SCC, but the compare went to vcc in the block before.
#version 450
layout(binding = 1) uniform Sets5 { uint bitsB; } sets5[3];
layout(location = 0) out uvec4 hash;
void main() {
  int n24 = -9;
  if (!(1.0 > float(sets5[1].bitsB))) n24 = int(1.0 > float(sets5[1].bitsB)) - 16777215;
  hash.x = uint(n24);
}
