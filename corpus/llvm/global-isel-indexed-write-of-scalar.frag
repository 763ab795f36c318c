// wavediff case 1
// stage: frag
// inputs: mixed 1340414990
// live: 0x000000000000000f
// spelling: 0
// llc-arg: -global-isel
// compiler: llvm
// llc-version: 22.1.8
// chip: tahiti
// verdict: compiler-crash
// suspect: other
// rule: llc-stopped-exit-code-error-illegal-instruction-detected
// end
// The v_movreld_b32 gets its value from an SGPR, beside M0.
#version 450
layout(location = 1) flat in ivec4 flat1;
layout(binding = 0) uniform Params3 { uvec4 listC[256]; } params3;
layout(location = 2) out uvec3 out30;
void main() {
  int a19[26] = int[26](0, -15, 7, 32, 0, 3, 6, 1, 9, 79730326, 2, 11, 4, 0, 0, 12, 13, 0, 6, 0, 15, 0, 0, flat1.z, -1246710715, -1460108019);
  a19[params3.listC[141].w] = -1758028599;
  out30 = uvec3(a19[8]);
}
