// wavediff case 1
// stage: frag
// inputs: mixed 2500676458
// live: 0x000000000000000e
// spelling: 0
// compiler: llvm
// llc-version: 15.0.6
// chip: tahiti
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// Instruction selection leaves a scalar defined on only one of the paths to its use.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 1) in float color1;
layout(location = 1) out uvec4 hash;
void main() {
  hash = uvec4(0u);
  bool b15 = true;
  int i16 = 3;
  do {
    i16--;
    b15 = i16 >= 1 && i16 == int(color1);
    hash.zw += uvec2(1u);
  } while (b15);
  if (b15 && color1 < 0.5) demote;
}
