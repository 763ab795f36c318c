// wavediff case 1
// stage: comp
// inputs: mixed 2104590421
// workgroups: 1 1 1
// spelling: 0
// compiler: aco
// radv-version: 25.0.7
// chip: tahiti
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// nir_opt_copy_prop_vars forgets a copy when its destination is written, but not when its source
// is. A load from the copy then sees a later store to the original.
#version 450
layout(local_size_x = 1, local_size_z = 4) in;
struct Record23 { float a[2]; };
layout(binding = 0) uniform Params1 { ivec4 listB[60]; } params1;
vec4 sum = vec4(0.0);
layout(binding = 7) buffer Results13 { vec4 slots[]; } results13;
void main() {
  Record23 p22[2] = Record23[2](Record23(float[2](1.0, 1.0)), Record23(float[2](1.0, 1.0)));
  p22[0u].a[params1.listB[51].x & 1] = 0.0;
  Record23 a25[2] = p22;
  p22[0].a[0u] = 0.0;
  uint u27 = 0u;
  sum.xy = vec2(a25[0].a[u27]);
  results13.slots[0u] = sum;
}
