// wavediff case 1
// stage: vert
// inputs: mixed 4124870779
// live: 0x000000000000000f
// spelling: 0
// llc-arg: -global-isel
// compiler: llvm
// llc-version: 22.1.8
// chip: tonga
// verdict: output-mismatch
// suspect: uniform-load
// rule: scalar-from-other-branch
// end
// The phi stays in an SGPR although its branch is divergent.
#version 450
layout(location = 0) in vec3 attr0;
void main() {
  int i8 = 0;
  if (bool(attr0)) i8++;
  gl_Position = vec4(i8);
}
