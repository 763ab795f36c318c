// wavediff case 1
// stage: frag
// inputs: mixed 2983058243
// live: 0x000000000000000a
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: rv770
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// The product with -1.0 becomes a negation, and llc folds it and the abs into one operand. The chip
// applies abs first, so MAX_DX10 reads -|x| where |-x| was meant.
#version 450
layout(location = 0) in vec2 uv0;
layout(location = 1) out vec4 sum;
void main() {
  sum.yzw = clamp(abs(uv0.yxx * vec3(-1.5, -1.0, 0.0)), -8.0, 8.0);
}
