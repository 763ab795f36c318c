// wavediff case 1
// stage: frag
// inputs: mixed 2082922025
// live: 0x000000000000000c
// spelling: 0
// compiler: llvm
// llc-version: 22.1.8
// chip: redwood
// verdict: invalid-code
// suspect: other
// rule: two-writes-to-one-channel
// end
// Two unused channels of the constant are moved to one register channel, in slots w and t of one
// bundle. Both moves are dead, so only the rule is broken and no value depends on it.
#version 450
layout(binding = 0) uniform Params4 { vec4 scaleA; } params4;
layout(location = 0) out vec4 rough;
layout(location = 4) out vec3 out29;
void main() {
  rough = vec4(0.0);
  int i8 = 0;
  do {
    i8++;
    rough.z += params4.scaleA.w;
  } while (i8 < 4);
  out29 = params4.scaleA.wz.xyx;
}
