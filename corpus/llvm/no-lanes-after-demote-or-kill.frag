// wavediff case 1
// stage: frag
// inputs: mixed 2
// live: 0xd000000000000000
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: gfx1201
// wave: 32
// verdict: hang
// suspect: control-flow
// rule: no-lanes-on
// end
// The kill leaves no lane on in its branch, and the uniform loop after it leaves only by
// s_cbranch_vccnz.
#version 450
layout(location = 1) in vec4 color1;
layout(location = 0) out vec4 sum;
void main() {
  if (bool(color1)) return;
  if (true) discard;
  for (int i24 = 0; i24 < 4; i24++) {
    for (int i26 = 0; i26 < 0; i26++) sum = vec4(1.0);
  }
}
