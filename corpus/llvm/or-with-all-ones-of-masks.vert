// wavediff case 1
// stage: vert
// inputs: mixed 2057030596
// live: 0x000000000000000f
// spelling: 1879950440
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx1201
// wave: 32
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// The OR of a lane mask with true is folded to that mask.
#version 450
layout(location = 1) out uvec4 hash;
void main() {
  bool b35 = 0.0 == float(gl_VertexIndex) - 0.875;
  bool b36 = bool(floatBitsToInt(1.0));
  for (uint i47 = 0u; i47 < 1u; i47++) {
    if (true ^^ (b36 ? true : b35)) break;
    hash.zw = uvec2(1u);
  }
}
