// wavediff case 1
// stage: frag
// inputs: mixed 2490843319
// live: 0x000000000000000f
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: rv770
// verdict: compiler-crash
// suspect: other
// rule: llc-stopped-aborted-llvm-error-cannot-select-fshr
// end
// rv770 has no BIT_ALIGN_INT. llc expands the bit reversal into shifts, combines two of them into a
// funnel shift, and cannot select that.
#version 450
layout(binding = 0) uniform Params3 { vec4 scaleF; } params3;
layout(location = 3) out uvec2 out25;
void main() {
  int n11 = 0;
  bool b21 = bool(params3.scaleF);
  n11 = int(bitfieldReverse(uint(b21)));
  b21 = bool(n11);
  out25 = uvec2(b21);
}
