// wavediff case 1
// stage: frag
// inputs: mixed 1657861958
// live: 0x000000000000000f
// register-limit: 24
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: tahiti
// verdict: compiler-crash
// suspect: other
// rule: llc-stopped-exit-code-error-no-registers-from
// end
// Under the register limit the allocator gives up instead of spilling.
#version 450
layout(binding = 1) uniform Sets4 { ivec4 bitsB; } sets4[4];
layout(location = 2) out uvec3 out23;
void main() {
  out23 = uvec3(int[24](1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1)[sets4[0].bitsB.x]);
}
