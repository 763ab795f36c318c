// wavediff case 1
// stage: vert
// inputs: mixed 905639182
// live: 0x000000000000000f
// spelling: 0
// llc-arg: -enable-misched=false
// compiler: llvm
// llc-version: 22.1.8
// chip: redwood
// verdict: invalid-code
// suspect: control-flow
// rule: stack-unbalanced
// end
// The fetch is scheduled after the inner branch's PRED_SET, and the branch becomes predicated code.
// The clause before the fetch is still an ALU_PUSH_BEFORE, and nothing pops it, so each trip of the
// loop pushes three times and pops twice.
#version 450
layout(binding = 0) uniform Params4 { vec3 listA[4]; mat2 matrixE; } params4;
layout(location = 2) out int out24;
void main() {
  float f6 = 0.0;
  for (uint i11 = 0u; i11 < (i11 & 3u) + 1u; i11++) {
    if (bool(params4.matrixE[1]) ? i11 < 1u : bool(params4.listA[int(i11) & 3])) f6 = params4.listA[int(i11) & 3].z;
  }
  out24 = int(f6);
}
