// wavediff case 1
// stage: frag
// inputs: mixed 2399475484
// live: 0x0000000000000002
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: rv770
// verdict: output-mismatch
// suspect: control-flow
// rule: fetch-between-condition-and-jump
// end
// The sample comes before the branch, but llc schedules it after the PRED_SET that narrows the
// active mask (ALU_PUSH_BEFORE, TEX, JUMP). Lanes that take the other side never get its result.
#version 450
layout(binding = 0) uniform Params2 { vec3 scaleA; } params2;
layout(binding = 2) uniform samplerCube pointCube5;
layout(location = 0) out vec4 sum;
void main() {
  float f15 = texture(pointCube5, vec3(1.0)).y;
  sum.w = bool(params2.scaleA) ? fract(f15) : mix(0.0, f15, params2.scaleA.y);
}
