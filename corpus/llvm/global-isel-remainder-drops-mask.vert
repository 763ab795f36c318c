// wavediff case 1
// stage: vert
// inputs: mixed 2805937990
// spelling: 2325911198
// llc-arg: -global-isel
// compiler: llvm
// llc-version: 19.1.7
// chip: gfx900
// verdict: output-mismatch
// suspect: other
// rule: wrong-value
// end
// opt turns the AND with 0x7fffffff into an fabs. GlobalISel takes that for a source modifier of the
// integer multiply, which has none, and so drops it.
#version 450
layout(location = 2) in uvec2 attr2;
layout(location = 0) out uvec4 hash;
void main() {
  hash.z = uint((int(attr2) & 2147483647) % int(ivec4(5, 6, 5, 2)));
}
