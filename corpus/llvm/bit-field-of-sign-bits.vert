// wavediff case 1
// stage: vert
// inputs: mixed 555370699
// live: 0x000000000000000f
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx900
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// The extraction is dropped, since one bit is always a sign bit.
// https://github.com/llvm/llvm-project/issues/216310
#version 450
layout(location = 3) in uint attr3;
layout(location = 1) out uvec4 hash;
void main() {
  hash.yz = uvec2(bitfieldExtract(attr3, 0, 32 - 1));
}
