// wavediff case 1
// stage: frag
// inputs: mixed 1854385287
// live: 0x000000000000000c
// compiler: builtin
// chip: tahiti
// fault: spill-before-exec-restore
// verdict: output-mismatch
// suspect: control-flow
// rule: copy-before-exec-restore
// end
// Nothing branches to the join, so its first copy looks like that of a phi until it is moved.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
layout(binding = 1) buffer Table4 { float items[16]; } table4;
layout(binding = 2) buffer Data5 { ivec2 slots[]; } data5;
layout(location = 0) out uvec4 hash;
void main() {
  hash = uvec4(0u);
  if (bool(table4.items[0u])) hash.w = 1u;
  if (!helperInvocationEXT()) {
    data5.slots[uint(gl_FragCoord.y) * 16u + uint(gl_FragCoord)] += ivec2(0);
    hash.w = 1u;
  }
}
