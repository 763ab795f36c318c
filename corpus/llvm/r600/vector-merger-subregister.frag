// wavediff case 1
// stage: frag
// inputs: mixed 1250553357
// live: 0x000000000000000e
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: redwood
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// llc builds the second export in the register of the first. It copies channel x of the fetched
// vector where y was meant, and exports the first export's x in place of the fetched one.
#version 450
layout(binding = 0) uniform Params3 { uvec3 listB[8]; vec4 listF[4]; } params3;
layout(location = 0) out uvec4 hash;
layout(location = 3) out ivec4 out32;
void main() {
  hash.w = uint(1.0 * 8.0);
  hash.x = 1u;
  out32 = ivec4(params3.listB[uint(params3.listF[0])].xyxy);
}
