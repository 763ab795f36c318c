// wavediff case 1
// stage: frag
// inputs: mixed 1
// live: 0x000000000000000d
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: tonga
// verdict: output-mismatch
// suspect: control-flow
// rule: mask-keeps-inactive-lanes
// end
// The carry of s_addc_u32 is whether a whole mask is not 0, bits of inactive lanes included.
#version 450
layout(binding = 0) uniform Params2 { vec4 scaleA; } params2;
layout(binding = 1) buffer Table3 { vec2 scaleA; } table3;
layout(location = 1) out uvec4 hash;
void main() {
  if (bool(params2.scaleA.z)) hash = uvec4(1u);
  hash.z += uint(bool(params2.scaleA) != bool((7u - uint(table3.scaleA)) & 3u));
}
